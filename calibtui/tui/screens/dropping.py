"""Going on without one of a session's models, such as one that was mistyped."""

from collections.abc import Callable

from calibtui.accounts.default_model import known_labels
from calibtui.engine.assess.assessing import conclude
from calibtui.engine.revise import widening
from calibtui.session.session import Session
from calibtui.tui.dialogs.common import ChoiceDialog, InputDialog
from calibtui.tui.screens.session_base import SessionScreen

_WHAT_STAYS = "Whatever it replied stays on record, but no longer counts."


async def drop_model(screen: SessionScreen, review: Callable[[Session], None]) -> None:
    """`review` takes the session where replies are still missing. Call it from a worker."""
    ask = _choose_one if len(screen.session.plan.models) > 1 else _replace_the_only_one
    if await ask(screen):
        await screen.show_change()
        if not screen.session.finished:
            review(screen.session)


async def _choose_one(screen: SessionScreen) -> bool:
    silent = screen.session.silent_models
    labels = dict.fromkeys([*silent, *(model.label for model in screen.session.plan.models)])
    choices = [
        (label, "It has given no usable reply." if label in silent else "It has replied.", label)
        for label in labels
    ]
    label = await screen.app.push_screen_wait(ChoiceDialog("Drop a model", _WHAT_STAYS, choices))
    if label is None:
        return False

    def dropped(session: Session) -> Session:
        session = widening.with_enough_repeats(widening.without_model(session, label))
        return session if session.missing_calls else conclude(session)

    with screen.problems_shown():
        screen.change(dropped)
        return True
    return False


async def _replace_the_only_one(screen: SessionScreen) -> bool:
    label, settings = screen.session.plan.models[0].label, screen.state.settings

    def replace(typed: str) -> Session:
        return screen.change(
            lambda session: widening.without_model(
                widening.with_model(session, typed, settings), label
            )
        )

    hint = f"This session has only one model, so name another to take its place. {_WHAT_STAYS}"
    dialog = InputDialog(
        "Drop the model", hint, "Model", replace, value=label, completions=known_labels(settings)
    )
    return await screen.app.push_screen_wait(dialog) is not None

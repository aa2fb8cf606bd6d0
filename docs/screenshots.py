"""Takes the manual's screenshots from a real run of the app on the embedded model.

python -m docs.screenshots
"""

import asyncio
import os
import tempfile
from pathlib import Path

from calibtui.store.settings import load_settings, update_settings
from calibtui.tui.app import CalibtuiApp
from tests.tui.user import User

IMAGES = Path(__file__).with_name("images")
MINUTES_FOR_A_DOWNLOAD = 30


async def shoot(user, name):
    await user.hold_still()
    (IMAGES / f"{name}.svg").write_text(user.app.export_screenshot(simplify=True), encoding="utf-8")


async def load_example(user, *keys):
    await user.press("ctrl+l", to_see="Examples")
    await user.press(*keys, "enter")
    await user.until(
        lambda: "Examples" not in user.screen_text and "Type it" not in user.screen_text
    )
    await user.press("ctrl+n", to_see="New probe")


async def tour():
    async with CalibtuiApp(load_settings()).run_test(size=(110, 42)) as pilot:
        user = await User(pilot, patience=60 * MINUTES_FOR_A_DOWNLOAD).ready()
        await load_example(user)
        await user.press("ctrl+n", to_see="Nothing has been sent")
        await user.press("enter", to_see="● Verdict")
        await shoot(user, "verdict")
        await user.press("r", to_see="c Correct")
        await shoot(user, "replies")

        await user.press("n", to_see="● Question")
        await pilot.resize_terminal(80, 24)
        await load_example(user, "down")
        await shoot(user, "probes")
        await user.press("ctrl+n", to_see="Nothing has been sent")
        await user.press("enter")
        await user.sees("streaming", "done")
        await shoot(user, "run")
        await user.sees("● Verdict")
        await user.press("ctrl+r", to_see="Sessions (2)")
        await user.press("down", to_see="c Compare")
        await shoot(user, "history")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CALIBTUI_HOME"] = home
        os.environ.pop("CALIBTUI_MODEL", None)
        update_settings(model="local")
        asyncio.run(tour())

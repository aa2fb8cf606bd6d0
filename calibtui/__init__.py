"""Find out how far to trust one LLM answer."""

__version__ = "0.1.0"
__all__ = [
    "CalibtuiError",
    "InputError",
    "ModelResult",
    "Result",
    "Verdict",
    "ask",
    "ask_async",
    "score",
    "score_async",
]

# Type checkers take this name as true. Importing it from typing would slow every command.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from calibtui.api import ModelResult, Result, Verdict, ask, ask_async, score, score_async
    from calibtui.errors import CalibtuiError, InputError
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'calibtui' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(".errors" if "Error" in name else ".api", __name__), name)

    def __dir__():
        return [*__all__, "__version__"]

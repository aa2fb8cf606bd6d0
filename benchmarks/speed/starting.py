"""How soon `--help`, `--version` and the app's first frame appear."""

from benchmarks.speed.figures import compared, medians, paired, when_warm
from benchmarks.speed.terminal import FIRST_FRAME, Terminal


def measure_help(installation):
    environment, flags = installation.environment(), ("--help", "--version")
    bare, *ours = medians(
        9,
        installation.timer(installation.python("-c", "import httpx"), environment, prints=""),
        *(
            installation.timer(installation.calibtui(flag), environment, prints="calibtui")
            for flag in flags
        ),
    )
    for flag, seconds in zip(flags, ours, strict=True):
        yield compared(f"`{flag}`", seconds, bare, "`import httpx`", 1)


def measure_first_frame(installation):
    def timer(command, environment, sign):
        def first_frame():
            with Terminal(command, environment) as terminal:
                return terminal.until(sign)

        return first_frame

    usual, keyed, new = (installation.environment() for _ in range(3))
    del keyed["CALIBTUI_MODEL"], new["CALIBTUI_MODEL"], new["OPENAI_API_KEY"]
    bare, ours, by_key, first = when_warm(
        9,
        timer(installation.baseline("bare_app"), usual, FIRST_FRAME),
        timer(installation.calibtui(), usual, FIRST_FRAME),
        timer(installation.calibtui(), keyed, FIRST_FRAME),
        timer(installation.calibtui(), new, "Anthropic"),
    )
    named = "a bare Textual app with one input"
    yield paired("First frame of the app", ours, bare, named, 1.7)
    yield paired("The same, with a key but no model chosen", by_key, bare, named, 1.7)
    yield paired("The same, with no model set up", first, bare, named, 1.7)

"""The words of the calls that draft probes and rewordings, at the user's request."""

SUGGESTIONS = 3
REWORDINGS = 2


def probe_suggestion_prompt(question: str) -> str:
    return (
        f"Here is a hard question. Do not answer it.\n\n{question}\n\n"
        f"Write {SUGGESTIONS} much easier questions on the same topic and the same year, if it "
        "names one. Each must stand alone, and have one short, well-known answer. "
        "Put each on a line of its own, with no answers and nothing else."
    )


def rewording_prompt(question: str) -> str:
    return (
        f"Here is a question. Do not answer it.\n\n{question}\n\n"
        f"Write it again in {REWORDINGS} other ways that ask exactly the same thing. Keep every "
        "number, name, unit and condition. Put each on a line of its own, with nothing else."
    )

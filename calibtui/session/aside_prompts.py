"""The words of the calls beside the repeats and probes. Each is made only at the user's request."""

SUGGESTIONS = 3
REWORDINGS = 2


def extraction_prompt(question: str, reply: str) -> str:
    return (
        "Below are a question and someone's reply. Copy the reply's final answer, with its unit, "
        "exactly as it is written there. Do not answer the question yourself. "
        "Write only that answer, or NONE if the reply gives no answer.\n\n"
        f"<question>\n{question}\n</question>\n\n<reply>\n{reply}\n</reply>"
    )


def judging_prompt(question: str, a: str, b: str) -> str:
    return (
        "Below are a question and two answers. Do the two name the very same thing, whether or "
        "not it is correct? Write one word: SAME, or DIFFERENT. If in doubt, write DIFFERENT.\n\n"
        f"<question>\n{question}\n</question>\n\n<a>\n{a}\n</a>\n\n<b>\n{b}\n</b>"
    )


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

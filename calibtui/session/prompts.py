"""The words sent to a model. The claim and the probes' truths never enter them."""

from calibtui.method.kinds import Kind


def repeat_prompt(question: str, kind: Kind, unit: str | None) -> str:
    answer = "your answer"
    if kind is Kind.QUANTITY:
        answer = f"one number, in {unit}" if unit else "one number with its unit"
    return (
        f"{question}\n\n"
        f'End with a line "Answer:" and {answer}, '
        'then a line "Confidence:" and how sure you are, from 0% to 100%.'
    )


def probe_prompt(probe: str) -> str:
    # A forced format makes models guess, and an invitation to decline makes them refuse.
    # Either would change the refusal rate that a probe measures.
    return f"Use only your training, without searching the web.\n\n{probe}"

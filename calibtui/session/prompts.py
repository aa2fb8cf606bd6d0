"""The words sent to a model. The claim and the probes' truths never enter them."""

from calibtui.method.kinds import Kind


def repeat_prompt(question: str, kind: Kind, unit: str | None) -> str:
    answer = "your answer"
    if kind is Kind.QUANTITY:
        answer = f"one number, in {unit}" if unit else "one number with its unit"
    # Large models may reason first. Small ones copy any example, so it holds no number.
    return (
        f"{question}\n\n"
        f'End your reply with two lines: "Answer:" followed by {answer}, '
        'and "Confidence:" followed by a percentage.'
    )


def probe_prompt(probe: str) -> str:
    # A forced format makes models guess, and an invitation to decline makes them refuse.
    # Either would change the refusal rate that a probe measures.
    return f"Answer from your training alone, without searching.\n\n{probe}"

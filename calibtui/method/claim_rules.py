"""The flags that a claim raises. It is held to the same rule as an answer."""

from calibtui.method.assessment import Finding, Flag
from calibtui.method.facts import Facts
from calibtui.method.kinds import Match


def claim_finding(facts: Facts) -> Finding | None:
    evidence, consensus = facts.evidence, facts.consensus
    if evidence.claim is None or not consensus:
        return None
    claim, answer = evidence.claim_words, facts.words(consensus.answer)
    by_value = Match.SAME if facts.agree(evidence.claim, consensus.answer) else Match.DIFFERENT
    match = evidence.claim_match or by_value
    if match is Match.DIFFERENT:
        return Finding(
            Flag.CLAIM_DIFFERS,
            f"The claim, {claim}, does not agree with the repeats' consensus, {answer}.",
            "Do not use the claim until a primary source settles it.",
        )
    if match is Match.UNCLEAR:
        return Finding(
            Flag.CLAIM_UNCLEAR,
            f"It is unclear whether the claim, “{claim}”, says the same as the repeats' "
            f"“{answer}”: one holds something that the other does not.",
            "Claim only what was asked for, or say in the app whether they mean the same.",
        )
    if not evidence.claim_outside:
        return None
    low, high = (facts.words(end(evidence.answers)) for end in (min, max))
    said = f"Every repeat says {low}" if low == high else f"The repeats say {low} to {high}"
    return Finding(
        Flag.CLAIM_DIGITS,
        f"{said}, and the claim is {claim}. Rounding does not explain that.",
        "If a difference that small does not matter, set a tolerance and run again.",
    )


RULES = (claim_finding,)

"""The flags on whether agreement means anything: were the repeats independent, and meant?"""

from statistics import median

from calibtui.method.assessment import Finding, Flag
from calibtui.method.facts import Facts
from calibtui.method.phrases import share_words

MIN_TEMPERATURE = 0.3
MIN_CONFIDENCE = 0.5
OVERCONFIDENCE = 0.2
_ROUNDING = 1e-9


def identical_replies(facts: Facts) -> Finding | None:
    if not facts.evidence.identical_replies:
        return None
    return Finding(
        Flag.IDENTICAL_REPLIES,
        "Each prompt got the same long text every time, so a cache or temperature 0 is likely.",
        "Turn off the cache or raise the temperature, and run again.",
    )


def low_temperature(facts: Facts) -> Finding | None:
    temperature = facts.evidence.temperature
    if temperature is None or temperature >= MIN_TEMPERATURE or len(facts.evidence.repeats) < 2:
        return None
    return Finding(
        Flag.LOW_TEMPERATURE,
        f"At a temperature of {temperature:g}, a model repeats itself whether it knows or not.",
        f"Run it again with no temperature, or one of {MIN_TEMPERATURE:g} or more.",
    )


def model_unsure(facts: Facts) -> Finding | None:
    """High confidence says nothing, but a model that doubts itself is taken at its word."""
    answered = facts.evidence.answered
    stated = [repeat.confidence for repeat in answered if repeat.confidence is not None]
    wavering = sum(repeat.wavers for repeat in answered)
    if wavering and wavering * 2 >= len(answered):
        return Finding(
            Flag.MODEL_UNSURE,
            f"{wavering} of {len(answered)} answers say that it depends.",
            "Put what it depends on in the question, and run again.",
        )
    if not stated or median(stated) >= MIN_CONFIDENCE:
        return None
    return Finding(
        Flag.MODEL_UNSURE,
        f"The model says that it is only {share_words(median(stated))} sure, so it may guess.",
        "Give the question more detail and run again, or check a primary source.",
    )


def overconfident(facts: Facts) -> Finding | None:
    stated = facts.evidence.self_confidence
    if not facts.prediction or stated is None:
        return None
    if stated - facts.prediction.chance < OVERCONFIDENCE - _ROUNDING:
        return None
    return Finding(
        Flag.OVERCONFIDENT,
        f"The model says that it is {share_words(stated)} sure, far above its record.",
        "Go by the chance, not by what the model says.",
    )


RULES = (identical_replies, low_temperature, model_unsure, overconfident)

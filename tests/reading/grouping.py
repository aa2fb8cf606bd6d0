from calibtui.reading.results import Reading
from calibtui.reading.sameness.groups import Groups


def group(question, texts, judgements=()):
    """For each text, the index of the earliest text in its group."""
    answers = [Reading(text=text.strip() or "-") for text in texts]
    names = list(map(Groups(question, answers, judgements=judgements).name_of, answers))
    return [names.index(name) for name in names]

"""What a model's answers say together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from calibtui.method import formulas
from calibtui.method.kinds import Answer, Kind
from calibtui.method.tolerance import Tolerance


@dataclass(frozen=True)
class Consensus:
    answer: Answer
    agreeing: int
    counted: int
    """The repeats that agreement is a share of: the answers, and those that count against."""
    stability: float | None
    ceiling: float | None
    unclear: int = 0
    """Of those counted, the ones that neither agree nor differ."""
    vendors: int = 1
    """How many vendors give this answer in most of their repeats."""

    @property
    def agreement(self) -> float:
        return self.agreeing / self.counted


def agrees(answer: Answer, reference: Answer, kind: Kind, tolerance: Tolerance) -> bool:
    """Text answers must already be grouped, so that one meaning has one wording."""
    if isinstance(answer, str) or isinstance(reference, str) or kind is not Kind.QUANTITY:
        return answer == reference
    return tolerance.admits(answer, reference)


def find_consensus(
    answers: Sequence[Answer], kind: Kind, tolerance: Tolerance, against: int = 0
) -> Consensus | None:
    """None without answers. `against` counts repeats that cannot agree, such as refusals."""
    if not answers:
        return None
    counted = len(answers) + against
    if kind is Kind.QUANTITY:
        numbers = sorted(float(answer) for answer in answers)
        median = numbers[(len(numbers) - 1) // 2]
        agreeing = sum(tolerance.admits(number, median) for number in numbers)
        return Consensus(
            median, agreeing, counted, formulas.stability(numbers), formulas.ceiling(numbers)
        )
    groups = Counter(answers).most_common()
    answer, size = groups[0]
    stability = formulas.group_stability([size for _, size in groups])
    return Consensus(answer, size, counted, stability, size / len(answers))


def mean_accuracy(answers: Sequence[Answer], truth: Answer, kind: Kind) -> float | None:
    """The repeats' accuracy, averaged. None without answers, or for a miss of a zero truth."""
    if not answers:
        return None
    if kind is not Kind.QUANTITY:
        return sum(answer == truth for answer in answers) / len(answers)
    each = [formulas.accuracy(float(answer), float(truth)) for answer in answers]
    known = [accuracy for accuracy in each if accuracy is not None]
    return sum(known) / len(known) if len(known) == len(each) else None

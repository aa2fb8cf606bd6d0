"""Runs whose true answer is known."""

from dataclasses import dataclass

from calibtui.method.consensus import agrees, mean_accuracy
from calibtui.method.kinds import Answer
from calibtui.method.prediction import Run
from calibtui.method.signals import consensus_of


@dataclass(frozen=True)
class Case:
    """A text truth must be grouped with the answers, so that one meaning has one wording."""

    question: str
    model: str
    run: Run
    truth: Answer
    confidence: float | None = None
    weight: float = 1.0
    """Less than 1 where several cases were cut from one recording."""

    @property
    def right(self) -> bool:
        """Whether the consensus is within the run's tolerance of the truth."""
        return agrees(consensus_of(self.run).answer, self.truth, self.run.kind, self.run.tolerance)

    @property
    def accuracy(self) -> float | None:
        """The repeats' mean accuracy, clipped to 0 to 1. None for a miss of a zero truth."""
        accuracy = mean_accuracy(self.run.answers, self.truth, self.run.kind)
        return None if accuracy is None else max(0.0, accuracy)

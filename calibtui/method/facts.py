"""What the rules look at: one model's evidence, and what follows from it."""

from dataclasses import dataclass

from calibtui.method.consensus import Consensus, agrees
from calibtui.method.evidence import Evidence
from calibtui.method.kinds import Answer, Match
from calibtui.method.prediction import Prediction


@dataclass(frozen=True)
class Rival:
    """Another model, and how its consensus stands to this one's."""

    model: str
    words: str
    match: Match


@dataclass(frozen=True)
class Facts:
    evidence: Evidence
    consensus: Consensus | None
    prediction: Prediction | None = None
    rivals: tuple[Rival, ...] = ()

    def agree(self, answer: Answer, reference: Answer) -> bool:
        return agrees(answer, reference, self.evidence.kind, self.evidence.tolerance)

    def words(self, answer: Answer) -> str:
        return self.evidence.words(answer)

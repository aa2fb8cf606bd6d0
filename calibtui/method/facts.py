"""What the rules look at: one model's evidence, and what follows from it."""

from calibtui.frozen import frozen
from calibtui.method.consensus import Consensus, agrees
from calibtui.method.evidence import Evidence
from calibtui.method.kinds import Answer
from calibtui.method.phrases import answer_words
from calibtui.method.prediction import Prediction


@frozen
class Facts:
    evidence: Evidence
    consensus: Consensus | None
    prediction: Prediction | None = None
    rivals: tuple[tuple[str, Answer], ...] = ()
    """The other models, each with its consensus."""

    def agree(self, answer: Answer, reference: Answer) -> bool:
        return agrees(answer, reference, self.evidence.kind, self.evidence.tolerance)

    def words(self, answer: Answer) -> str:
        return answer_words(answer, self.evidence.kind, self.evidence.unit)

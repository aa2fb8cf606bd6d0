"""Group text answers by meaning, the first step of semantic entropy (Farquhar et al., 2024)."""

from collections.abc import Sequence
from itertools import combinations, product

from calibtui.reading.sameness.judgement import Judgement
from calibtui.reading.sameness.matching import Match, compare, detail, has_alternatives

__all__ = ["Judgement", "Match", "compare", "group", "unclear_pairs"]

_Pair = frozenset[str]


def group(question: str, texts: Sequence[str], judgements: Sequence[Judgement] = ()) -> list[int]:
    """For each text, the index of the earliest text that means the same."""
    groups = _Grouping(question, texts, judgements).groups
    number = {text: index for index, members in enumerate(groups) for text in members}
    earliest: dict[int, int] = {}
    return [earliest.setdefault(number[text.strip()], index) for index, text in enumerate(texts)]


def unclear_pairs(
    question: str, texts: Sequence[str], judgements: Sequence[Judgement] = ()
) -> list[tuple[str, str]]:
    """One pair for each two groups that a judge could still merge."""
    grouping = _Grouping(question, texts, judgements)
    as_given = {text.strip(): text for text in reversed(texts)}
    pairs = []
    for left, right in combinations(grouping.groups, 2):
        across = list(product(left, right))
        if grouping.conflict(left, right) or any(_Pair(p) in grouping.rulings for p in across):
            continue
        unclear = [pair for pair in across if all(pair) and grouping.match(*pair) is Match.UNCLEAR]
        if unclear:
            # The fullest wordings: a vague one would be judged the same as too much.
            a, b = max(unclear, key=lambda pair: sum(grouping.detail[text] for text in pair))
            pairs.append((as_given[a], as_given[b]))
    return pairs


class _Grouping:
    """The distinct texts, merged by local matching, then by a model's word, then by the user's."""

    def __init__(self, question: str, texts: Sequence[str], judgements: Sequence[Judgement]):
        self.texts = list(dict.fromkeys(text.strip() for text in texts))
        self.detail = {text: detail(question, text) for text in self.texts}
        self.forks = {text for text in self.texts if has_alternatives(question, text)}
        self.rulings = _standing_rulings(judgements, set(self.texts))
        self.local = {_Pair(pair): compare(question, *pair) for pair in combinations(self.texts, 2)}
        self.groups: list[list[str]] = []
        self._merge_matching()
        self._merge_judged()
        self._obey_user()

    def match(self, a: str, b: str) -> Match:
        if ruling := self.rulings.get(_Pair((a, b))):
            return Match.SAME if ruling.same else Match.DIFFERENT
        return self.local.get(_Pair((a, b)), Match.SAME)

    def _matches_locally(self, a: str, b: str) -> bool:
        """A ruling can veto here. One in favour merges whole groups, once they have formed."""
        return self.match(a, b) is self.local[_Pair((a, b))] is Match.SAME

    def conflict(self, left: list[str], right: list[str]) -> bool:
        return any(self.match(a, b) is Match.DIFFERENT for a, b in product(left, right))

    def _is_vague(self, text: str) -> bool:
        """Whether it fits two sharper answers that may differ, as "Smith" fits two Smiths."""
        sharper = [
            other
            for other in self.texts
            if self._sharpness(other) > self._sharpness(text) and self._matches_locally(text, other)
        ]
        return any(self.match(a, b) is not Match.SAME for a, b in combinations(sharper, 2))

    def _sharpness(self, text: str) -> int:
        """For all its words, "A or B" says less than either."""
        return -1 if text in self.forks else self.detail[text]

    def _merge_matching(self) -> None:
        vague = {text for text in self.texts if self._is_vague(text)}

        def linked(a: str, b: str) -> bool:
            looser = min(a, b, key=self._sharpness)
            is_guess = looser in vague and self._sharpness(a) != self._sharpness(b)
            return self._matches_locally(a, b) and not is_guess

        # Fullest first, so that the groups do not depend on which reply came first.
        for text in sorted(self.texts, key=lambda text: (-self._sharpness(text), text)):
            homes = [members for members in self.groups if all(linked(text, m) for m in members)]
            if homes:
                min(homes, key=lambda members: self.detail[members[-1]]).append(text)
            else:
                self.groups.append([text])
        self.groups.sort(key=lambda members: min(map(self.texts.index, members)))

    def _merge_judged(self) -> None:
        for pair, ruling in reversed(self.rulings.items()):
            left, right = map(self._group_of, sorted(pair))
            if ruling.same and not ruling.by_user and not self.conflict(left, right):
                self._join(left, right)

    def _obey_user(self) -> None:
        """Newest first, so that no ruling undoes a later one."""
        apart: set[_Pair] = set()
        placed: set[str] = set()
        for pair, ruling in reversed(self.rulings.items()):
            if not ruling.by_user:
                continue
            if not ruling.same:
                apart.add(pair)
                continue
            left, right = map(self._group_of, sorted(pair))
            barred = {text for p in product(left, right) if _Pair(p) in apart for text in p}
            leaving = barred - pair - placed
            if any(split <= {*left, *right} - leaving for split in apart):
                continue
            for members in (left, right):
                if gone := [text for text in members if text in leaving]:
                    members[:] = [text for text in members if text not in leaving]
                    self.groups.append(gone)
            self._join(left, right)
            placed |= pair

    def _group_of(self, text: str) -> list[str]:
        return next(members for members in self.groups if text in members)

    def _join(self, left: list[str], right: list[str]) -> None:
        if left is not right:
            self.groups.remove(right)
            left.extend(right)


def _standing_rulings(judgements: Sequence[Judgement], texts: set[str]) -> dict[_Pair, Judgement]:
    """The ruling that counts for each pair of the texts, the weakest first."""
    rulings: dict[_Pair, Judgement] = {}
    for judgement in sorted(judgements, key=lambda judgement: judgement.by_user):
        pair = _Pair((judgement.a.strip(), judgement.b.strip()))
        if len(pair) == 2 and pair <= texts:
            rulings.pop(pair, None)
            rulings[pair] = judgement
    return rulings

"""Groups answers by meaning, the first step of semantic entropy (Farquhar et al., 2024)."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product

from calibtui.method.kinds import Kind, Match
from calibtui.method.tolerance import DEFAULT_TOLERANCE, Tolerance
from calibtui.reading.results import Judgement, Reading
from calibtui.reading.sameness.answers import compare, signature
from calibtui.reading.sameness.tokens import tokens

_Pair = frozenset[str]

# Only the commonest wordings are all held against each other, and the others against the largest
# groups. So time grows with the answers, and not with their pairs.
_COMMONEST = 24
_LARGEST = 3
_SPOKESMEN = 6


class Groups:
    """The answers, merged by the rules, then by a model's word, then by the user's.

    A group is named by the words of its earliest answer. Quantities are grouped by all that they
    say besides their size.
    """

    def __init__(
        self,
        question: str,
        answers: Sequence[Reading],
        kind: Kind = Kind.TEXT,
        tolerance: Tolerance = DEFAULT_TOLERANCE,
        judgements: Sequence[Judgement] = (),
    ) -> None:
        self._question, self._kind, self._tolerance = question, kind, tolerance
        self._judgements = judgements
        self._by_signature: dict[object, str] = {}
        self._readings: dict[str, Reading] = {}
        self._names: dict[str, str] = {}
        self._compared: dict[_Pair, Match] = {}
        counts = Counter(map(self._enter, answers))
        self._rulings = self._standing_rulings()
        self._homes: dict[str, list[str]] = {}
        self._merge_matching([name for name, _ in counts.most_common()], counts)
        self._merge_judged()
        self._obey_user()
        order = {name: index for index, name in enumerate(counts)}
        for members in {id(members): members for members in self._homes.values()}.values():
            members.sort(key=order.__getitem__)

    def name_of(self, answer: Reading) -> str:
        """An answer that was not among those grouped, such as a claim, changes no group."""
        name = self._enter(answer)
        if name in self._homes:
            return self._homes[name][0]
        leaders = [members[0] for own, members in self._homes.items() if own == members[0]]
        fitting = [each for each in leaders if self.match(answer, each) is Match.SAME]
        return fitting[0] if len(fitting) == 1 else name

    def first_of(self, group: str) -> Reading:
        return self._readings[group]

    def members(self, group: str) -> list[str]:
        return list(self._homes.get(group, [group]))

    def wording_of(self, answer: Reading) -> str:
        """The words by which a ruling names this answer."""
        return self._enter(answer)

    def match(self, answer: Reading, group: str) -> Match:
        name, members = self._enter(answer), self._homes[group]
        if name in members:
            return Match.SAME
        if name not in self._homes:
            self._rulings = self._standing_rulings()
        pairs = list(product(self._homes.get(name, [name])[:_SPOKESMEN], members[:_SPOKESMEN]))
        ruled = [self._rulings[key] for pair in pairs if (key := _Pair(pair)) in self._rulings]
        found = {self._match(*pair) for pair in pairs}
        if name not in self._homes and any(each.same and each.by_user for each in ruled):
            return Match.SAME
        if Match.DIFFERENT in found:
            return Match.DIFFERENT
        is_same = found == {Match.SAME} or any(each.same for each in ruled)
        return Match.SAME if is_same and name not in self._homes else Match.UNCLEAR

    def fullest(self, group: str) -> str:
        """The wording to show a judge: a vague one would be judged the same as too much."""
        return max(self.members(group)[:_SPOKESMEN], key=self._detail)

    def _enter(self, answer: Reading) -> str:
        name = self._by_signature.setdefault(signature(answer, self._kind), answer.words)
        self._readings.setdefault(name, answer)
        self._names[answer.words] = name
        return name

    def _standing_rulings(self) -> dict[_Pair, Judgement]:
        """The ruling that counts for each pair, the weakest first."""
        rulings: dict[_Pair, Judgement] = {}
        for judgement in sorted(self._judgements, key=lambda judgement: judgement.by_user):
            named = (self._names.get(text.strip()) for text in (judgement.a, judgement.b))
            pair = _Pair(filter(None, named))
            if len(pair) == 2 and (judgement.by_user or self._local(*pair) is not Match.DIFFERENT):
                rulings.pop(pair, None)
                rulings[pair] = judgement
        return rulings

    def _local(self, a: str, b: str) -> Match:
        pair = _Pair((a, b))
        if pair not in self._compared:
            first, second = (self._readings[name] for name in sorted((a, b)))
            self._compared[pair] = compare(
                self._question, first, second, self._kind, self._tolerance
            )
        return self._compared[pair]

    def _match(self, a: str, b: str) -> Match:
        if ruling := self._rulings.get(_Pair((a, b))):
            return Match.SAME if ruling.same else Match.DIFFERENT
        return self._local(a, b)

    def _is_same(self, a: str, b: str) -> bool:
        """A ruling can veto here. One in favour merges whole groups, once they have formed."""
        return self._match(a, b) is self._local(a, b) is Match.SAME

    def _detail(self, name: str) -> int:
        reading = self._readings[name]
        is_words = self._kind is Kind.TEXT or reading.value is None
        said = tokens((reading.words if is_words else reading.rest)[:400])
        return sum(min(2, len(token.key)) for token in said) + bool(reading.unit)

    def _merge_matching(self, names: list[str], counts: Counter[str]) -> None:
        common = names[:_COMMONEST]
        detail = {name: self._detail(name) for name in common}
        vague = {name for name in common if self._is_vague(name, detail)}

        def linked(a: str, b: str) -> bool:
            is_guess = min(a, b, key=detail.__getitem__) in vague and detail[a] != detail[b]
            return self._is_same(a, b) and not is_guess

        groups: list[list[str]] = []
        # Fullest first, so that the groups do not depend on which reply came first.
        for name in sorted(common, key=lambda name: (-detail[name], name)):
            homes = [members for members in groups if all(linked(name, m) for m in members)]
            if not homes:
                groups.append([])
            self._put(
                name, min(homes or groups[-1:], key=lambda members: detail[(members or [name])[-1]])
            )
        groups.sort(key=lambda members: -sum(map(counts.__getitem__, members)))
        for name in names[_COMMONEST:]:
            fitting = (
                g for g in groups[:_LARGEST] if all(self._is_same(name, m) for m in g[:_SPOKESMEN])
            )
            self._put(name, next(fitting, []))

    def _is_vague(self, name: str, detail: dict[str, int]) -> bool:
        """Whether it fits two fuller answers that differ, as "Smith" fits two Smiths."""
        fuller = [
            each for each in detail if detail[each] > detail[name] and self._is_same(name, each)
        ]
        return any(self._match(a, b) is not Match.SAME for a, b in combinations(fuller, 2))

    def _put(self, name: str, members: list[str]) -> None:
        members.append(name)
        self._homes[name] = members

    def _merge_judged(self) -> None:
        for pair, ruling in reversed(self._rulings.items()):
            left, right = (self._homes[name] for name in sorted(pair))
            across = product(left[:_SPOKESMEN], right[:_SPOKESMEN])
            is_allowed = ruling.same and not ruling.by_user and left is not right
            if is_allowed and all(self._match(*each) is not Match.DIFFERENT for each in across):
                self._join(left, right)

    def _obey_user(self) -> None:
        """Newest first, so that no ruling undoes a later one."""
        apart: set[_Pair] = set()
        placed: set[str] = set()
        for pair, ruling in reversed(self._rulings.items()):
            if not ruling.by_user:
                continue
            if not ruling.same:
                apart.add(pair)
                continue
            left, right = (self._homes[name] for name in sorted(pair))
            barred = {name for p in product(left, right) if _Pair(p) in apart for name in p}
            leaving = barred - pair - placed
            if any(split <= {*left, *right} - leaving for split in apart):
                continue
            for members in (left, right):
                gone: list[str] = []
                for name in [name for name in members if name in leaving]:
                    members.remove(name)
                    self._put(name, gone)
            self._join(left, right)
            placed |= pair

    def _join(self, left: list[str], right: list[str]) -> None:
        for name in () if left is right else right:
            self._put(name, left)

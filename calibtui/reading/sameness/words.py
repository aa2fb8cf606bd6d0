"""Whether two answers in words are the same: only if every part of each is accounted for."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import combinations, pairwise, product

from calibtui.method.kinds import Match
from calibtui.reading.english.lexicon import GIVEN_NAMES, NAMESAKES, words
from calibtui.reading.english.terms import singular, stem
from calibtui.reading.questions.focus import Wanted
from calibtui.reading.questions.options import options_of
from calibtui.reading.questions.text_question import TextQuestion, text_question
from calibtui.reading.sameness.harmless import Need, is_echo, needs, other_names, spells_out
from calibtui.reading.sameness.tokens import Sort, Token, tokens
from calibtui.reading.sameness.vocabulary import NEGATIONS, QUALIFYING, exclude_each_other
from calibtui.reading.values.mention import Mention
from calibtui.reading.values.units import convert, qualifiers_of

Links = list[tuple[int, int]]

# Longer texts are explanations, which shared words cannot show to be the same.
_LONGEST = 400
_LONGEST_RUN = 6
# Beyond this many differences, two answers may just be put in other words.
_FEW = 3
_CONVERTED = 0.005
_ALIKE = 0.7
_NAMED_THINGS = words(
    """company manufacturer maker vendor brand language planet moon river mountain ocean sea team
    club party film movie book novel song album band database library framework ship"""
)
_LABELLED_OPTION = re.compile(
    r"(?<!\w)\(?([A-H])[).] +(.+?)(?=[,;]?(?: or)? +\(?[A-H][).] |$)", re.M
)


@dataclass(frozen=True)
class _Side:
    row: tuple[Token, ...]
    needs: list[Need]
    paired: frozenset[int]

    def left_over(self, least: Need) -> list[Token]:
        said = {self.row[index].key for index in self.paired}
        return [
            token
            for index, token in enumerate(self.row)
            if index not in self.paired and self.needs[index] >= least
            if not (token.bracketed and token.key in said)
        ]

    def sorts_added(self) -> set[Need]:
        """A "typical" value stands against a "maximum" one, though the question names that."""
        added = self.left_over(Need.USUAL)
        sorts = {self.needs[self.row.index(token)] for token in added}
        return sorts | {Need.USUAL for token in added if token.key in QUALIFYING}

    @property
    def shares_news(self) -> bool:
        return any(self.needs[index] is Need.ESSENTIAL for index in self.paired)


def compare_words(question: str, a: str, b: str) -> Match:
    """For two whole answers."""
    if a != b and all(map(options_of(question).is_name, (a, b))):
        return Match.DIFFERENT
    return _compare(question, _as_option(question, a), _as_option(question, b), are_whole=True)


def compare_rests(question: str, a: str, b: str) -> Match:
    """For what two answers say beside values that agree."""
    return _compare(question, a, b, are_whole=False)


def _compare(question: str, a: str, b: str, *, are_whole: bool) -> Match:
    # In a fixed order, so that the result cannot depend on which came first.
    a, b = sorted(" ".join(text.split()).rstrip(".") for text in (a, b))
    if a == b:
        return Match.SAME
    if max(len(a), len(b)) > _LONGEST:
        return Match.UNCLEAR
    asked, rows = text_question(question), (tokens(a), tokens(b))
    links = _pair(*rows, people=asked.wanted is Wanted.PERSON)
    left = _side(question, rows[0], {i for i, _ in links})
    right = _side(question, rows[1], {j for _, j in links})
    if _contradict(asked, left, right, are_whole):
        return Match.DIFFERENT
    if _leaves_something(left, right, are_whole) or _is_rearranged(question, *rows, links):
        return Match.UNCLEAR
    return Match.SAME


def _side(question: str, row: tuple[Token, ...], paired: set[int]) -> _Side:
    needed = needs(question, row)
    if paired and paired == set(other_names(row)):
        # The other answer has only the name in brackets, which stands for the whole.
        needed = [Need.ESSENTIAL if token.bracketed else Need.NAME for token in row]
    return _Side(row, needed, frozenset(paired))


def _as_option(question: str, answer: str) -> str:
    """Where the question lists its options, "B", "Level B" and "(B) Level B" are all "(B)"."""
    options = _LABELLED_OPTION.findall(text_question(question).text)
    said = [token.key for token in tokens(answer[:_LONGEST]) if token.key not in ("option", ")")]
    for label, text in options if len(options) > 1 else ():
        letter, named = label.lower(), [token.key for token in tokens(text.rstrip("?"))]
        if said in ([letter], named, [letter, *named]):
            return f"option{'ABCDEFGH'.index(label) + 1}"
    return answer


def _leaves_something(left: _Side, right: _Side, are_whole: bool) -> bool:
    if left.left_over(Need.ESSENTIAL) or right.left_over(Need.ESSENTIAL):
        return True
    ours, theirs = left.left_over(Need.USUAL), right.left_over(Need.USUAL)
    if left.sorts_added() & right.sorts_added():
        return True
    if not are_whole:
        return False
    shared = {left.row[index].key for index in left.paired}
    # Made of the question's own words alone, "steel" is not "stainless steel".
    is_echo_only = not left.shares_news and not right.shares_news
    is_risky = is_echo_only or any(shared >= name for name in NAMESAKES)
    return not shared or (is_risky and any(not token.bracketed for token in ours + theirs))


def _pair(a: Sequence[Token], b: Sequence[Token], *, people: bool) -> Links:
    links: Links = []

    def link_where(alike: Callable[[Token, Token], bool]) -> None:
        for i, j in product(range(len(a)), range(len(b))):
            if all(i != x and j != y for x, y in links) and alike(a[i], b[j]):
                links.append((i, j))

    link_where(_is_same)
    links += _contractions(a, b, links)
    links += [(i, j) for j, i in _contractions(b, a, [(j, i) for i, j in links])]
    if people and links:
        last = max(links)
        link_where(lambda x, y: x in a[: last[0]] and y in b[: last[1]] and _is_given_name(x, y))
    return sorted(links)


def _is_same(a: Token, b: Token) -> bool:
    if a.amount and b.amount:
        return _is_same_amount(a.amount, b.amount)
    if a.key == b.key:
        return not _case_matters(a, b)
    are_words = a.sort is b.sort is Sort.WORD
    # HTTPS is no plural, and Williams is not William.
    may_be_plural = all(each.raw[-1].islower() or not each.key.endswith("s") for each in (a, b))
    return are_words and may_be_plural and singular(a.key) == singular(b.key)


def _case_matters(a: Token, b: Token) -> bool:
    """As in CO and Co, mW and MW, or the fits H7/h6 and H7/H6."""
    if a.raw == b.raw or a.raw.casefold() != b.raw.casefold():
        return False
    is_symbol = len(a.raw) <= 2 and a.key not in ("no", "on", "increase", "ac", "dc")
    is_mixed = all(not each.raw.islower() and not each.raw.istitle() for each in (a, b))
    return is_symbol or "/" in a.raw or (is_mixed and len(a.raw) <= 4)


def _is_same_amount(a: Mention, b: Mention) -> bool:
    units = a.unit or "", b.unit or ""
    if a.unit != b.unit and qualifiers_of(a.unit) != qualifiers_of(b.unit):
        return False
    for ours, theirs in ((a.value, b.value), (a.low, b.low), (a.high, b.high)):
        converted = None if ours is None else convert(ours, *units)
        if converted is None or theirs is None:
            if ours is not None or theirs is not None:
                return False
        elif not math.isclose(converted, theirs, rel_tol=_CONVERTED * (a.unit != b.unit)):
            return False
    return True


def _is_given_name(a: Token, b: Token) -> bool:
    short, long = sorted((a.key, b.key), key=len)
    is_initial = len(short) == 1 and short.isalpha() and long.startswith(short)
    return is_initial or GIVEN_NAMES.get(short, short) == GIVEN_NAMES.get(long, long)


def _contractions(short: Sequence[Token], long: Sequence[Token], links: Links) -> Links:
    """Single tokens that stand for several: "M8x1.25" and "M8 × 1.25", or an acronym."""
    found: Links = []
    for i, token in enumerate(short):
        if all(i != done for done, _ in links):
            runs = _free_runs(long, {j for _, j in links + found})
            run = next((run for run in runs if _joins_up(token, [long[j] for j in run])), ())
            found += [(i, j) for j in run]
    return found


def _free_runs(row: Sequence[Token], taken: set[int]) -> Iterator[range]:
    for start in range(len(row)):
        for end in range(start + 1, min(start + _LONGEST_RUN, len(row))):
            if start in taken or end in taken or row[end].item != row[start].item:
                break
            yield range(start, end + 1)


def _joins_up(token: Token, parts: Sequence[Token]) -> bool:
    if len(parts) > 2 and spells_out(token, [replace(parts[0], lead=""), *parts[1:]]):
        return True
    if any(part.lead for part in parts[1:]):
        return False
    if any(x.raw[-1].isdigit() and y.raw[0].isdigit() for x, y in pairwise(parts)):
        return False
    joined = "".join(part.raw for part in parts).casefold().replace(" ", "").replace("×", "x")
    spellings = token.key, token.raw.casefold().replace(" ", "")
    return joined in spellings or singular(joined) == singular(token.key)


def _contradict(asked: TextQuestion, left: _Side, right: _Side, are_whole: bool) -> bool:
    """Whether they differ in a way that no judge need look at."""
    ours, theirs = left.left_over(Need.ESSENTIAL), right.left_over(Need.ESSENTIAL)
    if len(ours + theirs) == 1 and (ours + theirs)[0].key in NEGATIONS:
        side = left if ours else right
        following = side.row.index((ours + theirs)[0]) + 1
        # "Canberra, not Sydney" denies only what the other does not say.
        return following in side.paired or (following == len(side.row) and not are_whole)
    if left.row and right.row and {left.row[0].key, right.row[0].key} == {"yes", "no"}:
        return True
    if max(len(ours), len(theirs)) > _FEW and (left.paired or not _open_with_figures(left, right)):
        return False
    ours, theirs = left.left_over(Need.NONE), right.left_over(Need.NONE)
    figures = [
        [token for token in added if token.is_figure and not _is_condition(token, side, are_whole)]
        for added, side in ((ours, left), (theirs, right))
    ]
    # "A17.1" stands against the B44 of "A17.1/CSA B44", but not against all of it.
    if all(figures) and all(_exclude(asked, a, b) for a, b in product(*figures)):
        return True
    if any(_exclude(asked, a, b) for a, b in product(ours, theirs) if not a.is_figure):
        return True
    return are_whole and _are_other_names(asked, left, right)


def _open_with_figures(left: _Side, right: _Side) -> bool:
    return all(side.row and side.row[0].is_figure for side in (left, right))


def _is_condition(token: Token, side: _Side, is_whole: bool) -> bool:
    """Values "at 20 °C" and "at 25 °C" may both be right."""
    is_own = is_whole and token is side.row[0]
    is_needed = side.needs[side.row.index(token)] is Need.ESSENTIAL
    return not is_own and (token.bracketed or bool(token.lead) or not is_needed)


def _exclude(asked: TextQuestion, a: Token, b: Token) -> bool:
    are_codes = Sort.CODE in (a.sort, b.sort)
    keys = (each.raw.casefold() if each.amount and are_codes else each.key for each in (a, b))
    short, long = sorted(keys, key=len)
    if a.is_figure and b.is_figure:
        # LM317 may be short for LM317T, 309L for ER309L, and 1999 for 1999-03-03.
        is_start = re.fullmatch(rf"[^\W\d]*{re.escape(short)}(?:(?!\.?\d).*)?", long)
        is_reworded = re.findall(r"[^-/: ]+", short) == re.findall(r"[^-/: ]+", long)
        is_reworded = is_reworded and short[0] != "-" != long[0]
        return not (is_start or is_reworded or short in long[1:].split("-")[1:])
    options = [asked.options.get(stem(token.key)) for token in (a, b)]
    are_options = None not in options and options[0] != options[1]
    only_sign_differs = a.key != b.key and a.key.rstrip("+#-") == b.key.rstrip("+#-") != ""
    return are_options or only_sign_differs or exclude_each_other(a.key, b.key)


def _are_other_names(asked: TextQuestion, left: _Side, right: _Side) -> bool:
    """Two people, two places, two acronyms. Two common words may well be synonyms."""
    ours, theirs = left.left_over(Need.USUAL), right.left_over(Need.USUAL)
    if not ours or not theirs or not all(token.is_capital for token in ours + theirs):
        return False
    is_region = left.paired and ours[0].item and theirs[0].item and asked.wanted is Wanted.PLACE
    if is_region or any(_are_alike(a, b) for a, b in product(ours, theirs)):
        return False
    if left.paired and (0 in left.paired) != (0 in right.paired):
        return False
    are_acronyms = {token.raw.isupper() and len(token.raw) > 1 for token in ours + theirs}
    if are_acronyms == {True}:
        return ours[0].key != theirs[0].key
    is_named = asked.wanted in (Wanted.PERSON, Wanted.PLACE) or bool(_NAMED_THINGS & {*asked.focus})
    # A capital shows a name only where it does not open the answer.
    is_named = is_named or all(any(t.is_capital for t in side.row[1:]) for side in (left, right))
    return is_named and are_acronyms == {False}


def _are_alike(a: Token, b: Token) -> bool:
    """They may be two spellings of one name."""
    is_near = a.key[:3] == b.key[:3] or SequenceMatcher(None, a.key, b.key).ratio() > _ALIKE
    return is_near and a.raw.istitle()


def _is_rearranged(question: str, a: Sequence[Token], b: Sequence[Token], links: Links) -> bool:
    """Whether the same words make another statement, as "acid to water" and "water to acid" do."""
    firsts = dict(reversed(links))
    pairs = sorted({j: i for i, j in sorted(firsts.items(), reverse=True)}.items())
    if any(a[i].lead != b[j].lead and a[i].lead and b[j].lead for j, i in pairs):
        return True
    members = {(a[i].item, b[j].item) for j, i in pairs}
    keeps_members = len(members) == len({x for x, _ in members}) == len({y for _, y in members})
    is_list = keeps_members and not text_question(question).is_ordered
    for (j, i), (y, x) in combinations(pairs, 2):
        if i < x or a[i].bracketed != a[x].bracketed or b[j].bracketed != b[y].bracketed:
            continue
        are_numbers = Sort.NUMBER in (a[i].sort, a[x].sort)
        if is_list and a[i].item != a[x].item and not are_numbers:
            continue
        # The question's own word may stand on either side: "6061 aluminium", "aluminium 6061".
        is_linked = any(token.lead for token in (a[i], b[y]))
        if is_linked or is_echo(question, a[i]) == is_echo(question, a[x]):
            return True
    return False

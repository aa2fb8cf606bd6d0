"""Pairs up the terms of two answers that are spellings of one word or name."""

import re
from collections.abc import Callable, Iterator, Sequence

from calibtui.reading.english.lexicon import GIVEN_NAMES
from calibtui.reading.english.terms import Joint, Term, stem
from calibtui.reading.english.word_forms import COUNTRY_OF, are_related, is_nationality

Links = list[tuple[int, int]]

_TRANSLITERATIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^ye", "e"),
        (r"tch|tsch|sch", "ch"),
        (r"(?<=[aou])e", ""),
        (r"ph|ff$|w", "v"),
        (r"ck|kh|q", "k"),
        (r"ey$|y|j$", "i"),
        (r"(.)\1+", r"\1"),
    )
]


def align(a: Sequence[Term], b: Sequence[Term], people: bool) -> Links:
    """Indexes into `a` and `b`. Names get more latitude if the question asks for people."""
    links: Links = []

    def link_where(alike: Callable[[int, int], bool]) -> None:
        for i in range(len(a)):
            if all(i != done for done, _ in links):
                taken = {j for _, j in links}
                j = next((j for j in range(len(b)) if j not in taken and alike(i, j)), None)
                if j is not None:
                    links.append((i, j))

    def before_shared_name(i: int, j: int) -> bool:
        return any(
            i < x <= i + 3 and j < y <= j + 3 and a[x].is_attached and b[y].is_attached
            for x, y in links
        )

    link_where(lambda i, j: a[i].raw == b[j].raw and a[i].word == b[j].word)
    link_where(lambda i, j: a[i].word == b[j].word and not _case_matters(a[i], b[j]))
    link_where(lambda i, j: _same_word(a[i], b[j], people))
    links += _contractions(a, b, links)
    links += [(i, j) for j, i in _contractions(b, a, [(j, i) for i, j in links])]
    if people:
        link_where(lambda i, j: before_shared_name(i, j) and _same_given_name(a[i], b[j]))
        link_where(lambda i, j: (i - 1, j - 1) in links and _same_surname(a[i - 1], a[i], b[j]))
    return sorted(links + _region_and_country(a, b, links))


def _case_matters(a: Term, b: Term) -> bool:
    """As in CO and Co, or MB and Mb."""
    is_symbol = len(a.raw) == len(b.raw) == 2 and a.is_capital and b.is_capital
    return is_symbol and a.raw != b.raw and a.word == a.raw.lower() != "no"


def _same_word(a: Term, b: Term, people: bool) -> bool:
    if not (a.word.isalpha() and b.word.isalpha()) or _case_matters(a, b):
        return False
    if _has_lost_vowels(a, b, people) or _has_lost_vowels(b, a, people):
        return True
    if any(len(term.word) <= 5 and not re.search("[aeiouy]", term.word) for term in (a, b)):
        # HTTPS is no plural, but CPUs is.
        return a.raw.removesuffix("s") == b.raw.removesuffix("s") and a.is_capital
    if people and (a.is_capital or b.is_capital):
        # No stemming: Williams is not William.
        plural = min(len(a.word), len(b.word)) > 7 and a.stem == b.stem
        return plural or _same_name(a.word, b.word) or is_nationality(a.word, b.word)
    if a.stem == b.stem or are_related(a.word.removesuffix("s"), b.word.removesuffix("s")):
        return True
    are_names = a.is_capital and b.is_capital and min(len(a.word), len(b.word)) > 4
    return are_related(a.word, b.word) or (are_names and _same_name(a.word, b.word))


def _has_lost_vowels(damaged: Term, whole: Term, people: bool) -> bool:
    """A wrong encoding drops the accented letters of a name: "Lszl", "Bront"."""
    short, long = damaged.word, whole.word
    if not (damaged.raw.istitle() and whole.is_capital and len(short) < len(long) < 30):
        return False
    if long == f"{short}e":
        return len(short) >= 5 and not {*short[-2:]} & {*"aeiouy"}
    is_unspeakable = people and not {*short} & {*"aeiouy"}
    pattern = "".join(f"{letter}?" if letter in "aeiou" else letter for letter in long)
    return (is_unspeakable or len(short) >= 9) and bool(re.fullmatch(pattern, short))


def _same_name(a: str, b: str) -> bool:
    """Two transliterations, such as Dmitri and Dimitry."""
    for pattern, replacement in _TRANSLITERATIONS:
        a, b = pattern.sub(replacement, a), pattern.sub(replacement, b)
    short, long = sorted((a, b), key=len)
    if short == long:
        return len(short) >= 4
    inner_vowels = (i for i in range(1, len(long) - 2) if long[i] in "aeiouh")
    return len(short) >= 6 and any(long[:i] + long[i + 1 :] == short for i in inner_vowels)


def _same_given_name(a: Term, b: Term) -> bool:
    short, long = sorted((a.word, b.word), key=len)
    is_initial = len(short) == 1 and short.isalpha() and long.startswith(short)
    return is_initial or GIVEN_NAMES.get(short, short) == GIVEN_NAMES.get(long, long)


def _same_surname(given: Term, a: Term, b: Term) -> bool:
    """After one long given name, surnames with the same consonants are spellings of one."""
    consonants = {re.sub(r"(?<=.)[aeiouy]|s$", "", term.word) for term in (a, b)}
    are_names = all(term.is_attached and term.word.isalpha() for term in (a, b))
    return are_names and len(consonants) == 1 and len(given.word) + len(consonants.pop()) > 11


def _region_and_country(a: Sequence[Term], b: Sequence[Term], links: Links) -> Links:
    """The ends of "Austin, Texas" and "Austin, USA", where nothing else differs."""
    ours = [i for i in range(len(a)) if all(i != done for done, _ in links)]
    theirs = [j for j in range(len(b)) if all(j != done for _, done in links)]
    if not (ours and theirs and a[ours[0]].joint is b[theirs[0]].joint is Joint.COMMA):
        return []
    here, there = " ".join(a[i].word for i in ours), " ".join(b[j].word for j in theirs)
    is_within = COUNTRY_OF.get(here) == there or COUNTRY_OF.get(there) == here
    return [(i, theirs[0]) for i in ours] + [(ours[-1], j) for j in theirs[1:]] if is_within else []


def _contractions(short: Sequence[Term], long: Sequence[Term], links: Links) -> Links:
    """Single terms that stand for several: "steamship" and "steam ship", or an acronym."""
    found: Links = []
    for i, term in enumerate(short):
        if any(i == done for done, _ in links):
            continue
        taken = {j for _, j in links + found}
        for run in _free_runs(long, taken):
            parts = [long[j] for j in run]
            digits_meet = sum(part.word.isdigit() for part in parts) > 1
            spellings = "".join(p.word for p in parts), "".join(p.raw.lower() for p in parts)
            joined = term.stem in map(stem, spellings) and not digits_meet
            initials = "".join(part.word[0] for part in parts)
            is_acronym = term.raw.isupper() and term.word.isalpha() and len(parts) >= 3
            if joined or (is_acronym and initials == term.word):
                found += [(i, j) for j in run]
                break
    return found


def _free_runs(row: Sequence[Term], taken: set[int]) -> Iterator[range]:
    for start in range(len(row)):
        for end in range(start + 1, min(start + 6, len(row))):
            if start in taken or end in taken or row[end].joint in (Joint.COMMA, Joint.BREAK):
                break
            yield range(start, end + 1)

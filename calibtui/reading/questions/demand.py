"""What a question asks for: a number, a date, a person and so on."""

import re
from functools import lru_cache
from typing import NamedTuple

from calibtui.reading.english.lexicon import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS, words
from calibtui.reading.questions.focus import COUNTING, Wanted, class_of


class Demand(NamedTuple):
    text: str
    """The question, or the two ends of a very long one."""
    sentence: str
    wanted: Wanted
    focus: tuple[str, ...]


_HUMAN_ACTS = words("wrote composed painted invented discovered founded directed sang married said")
_AUX = "|".join(sorted(AUXILIARIES))
_MEASURES = (
    "many|much|long|tall|high|far|old|big|large|wide|deep|thick|heavy|fast|hot|cold|warm|often"
    "|small|short|strong|likely|expensive|dense|loud|bright|quickly|close|efficient|accurate|low"
)
_ORDERS = "calculate|compute|estimate|find|determine|evaluate|solve|convert|give|state|name|list"
_ASKS = re.compile(
    rf"""\b(?:
      (?P<AMOUNT>how\ (?:{_MEASURES})|wie\ ?(?:viele?|lange?|hoch|groß|weit|alt|schwer|tief|schnell)
        |combien|cu[aá]nt[oa]s?|quant[oiea]s?|hoe\ ?(?:veel|lang|hoog|groot))
      |(?P<DATE>when(?=\ (?:{_AUX})\b|'s|\W*$)|whens|wann|quand|cuándo|quando|wanneer
        |welche[mns]\ (?:jahr|datum)|quelle\ (?:année|date)|qu[eé]\ (?:año|ano|fecha)
        |(?:che|quale)\ anno|welk\ jaar)
      |(?P<PERSON>whom?|whos|whose|wer|qui[eé]n|quem|^qui|^chi)
      |(?P<PLACE>where|wo|où|dónde|^dove|^onde|waar)
      |(?P<THING>why|how)
      |(?P<focus>whats?|which|quelle?\ est|was\ ist|cuál\ es|qual\ [èé]|(?:tell|give)\ me
        |^(?:{_ORDERS}|provide|specify|identify))
    )\b""",
    re.X,
)
_SENTENCE_END = re.compile(
    r"""(?<=\?)\s | [;\n] | (?<=\d\ [A-Z]\.)\s
    | (?<=[\w)%"']{2}\.)(?<!\b[A-Z][a-z]\.)(?<!Prof\.)(?<!Mrs\.)\s(?=[A-Z])""",
    re.X,
)
_QUOTED = re.compile(r"(?<=\s)(?:\"[^\"]{1,120}\"|“[^”]{1,120}”|'[^']{1,120}'(?!\w))")
_YES_NO = re.compile(rf"(?:{_AUX})(?:n't)?\b(?! you (?:tell|give|name|know|say|estimate))")
_UNIT = (
    r"(?:\bin|\(|\[) ?(?:units of|%|°|[$€£]"
    r"|(?:(?:square|cubic|metric|us|millions? of|billions? of) )?"
    r"(?:(?:kilo|centi|milli|micro|nano|mega|giga)?(?:met(?:er|re)|gram|second|watt|volt|amp|ampere"
    r"|joule|ohm|byte|bit|lit(?:er|re)|newton|pascal|coulomb|farad)s|inches|feet|miles|yards|acres"
    r"|hectares|pounds|tons|tonnes|ounces|gallons|hours|minutes|days|weeks|years|dollars|euros"
    r"|degrees|celsius|fahrenheit|kelvins?|percent|hertz|knots|usd|eur|[kcmn]m|kg|[kmg]pa|psi|ksi"
    r"|kwh?|[kmg]?hz|mph|km/h|m/s|rpm|db|[kmgt]i?b|ms|ev)\b)"
)
_ARITHMETIC = re.compile(
    r"\d ?(?:[+*×÷^!]|[-/x] (?![a-z]{2})|% of|times|plus|minus|divided|squared|cubed)"
)
_SKIPPED = AUXILIARIES | words(
    "the a an la le el il der die das s its their his her me approximately about roughly exactly"
)
_OF = words("de du des der del della di da")
_WORD = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*|[,:(?]")
# The ask stands at one end of a long question.
_END_LENGTH = 1500


@lru_cache(maxsize=64)
def demand(question: str) -> Demand:
    if len(question) > 2 * _END_LENGTH:
        question = f"{question[:_END_LENGTH]}\n{question[-_END_LENGTH:]}"
    question = question.replace("’", "'").replace("*", " * ").strip()
    sentence = _asking_sentence(question)
    return Demand(question, sentence, *_wanted(sentence))


def names_a_unit(sentence: str) -> bool:
    return bool(re.search(_UNIT, sentence))


def _asking_sentence(question: str) -> str:
    """The first sentence that asks, in lower case and without the titles that it quotes."""
    parts = _SENTENCE_END.split(_QUOTED.sub("it", question))
    sentences = [" ".join(part.lower().split()).lstrip("\"'¿ ") for part in parts if part.strip()]
    sentences = [re.sub(r"^(?:please|\d+\.) ", "", sentence) for sentence in sentences]
    queries = [sentence for sentence in sentences if sentence.rstrip("\"' ").endswith("?")]
    asking_first = [
        *(query for query in queries if _ASKS.search(query) or _YES_NO.match(query)),
        *filter(_ASKS.match, sentences),
        *queries,
        *filter(_ASKS.search, sentences),
        *sentences,
    ]
    return asking_first[0] if asking_first else ""


def _wanted(sentence: str) -> tuple[Wanted, tuple[str, ...]]:
    if _YES_NO.match(sentence):
        return Wanted.YES_NO, ()
    if re.search(r"\bin (?:what|which) year\W*$|, in (?:what|which) year\b", sentence):
        return Wanted.DATE, ("year",)
    ask = min(_ASKS.finditer(sentence), key=_precedence, default=None)
    if ask is not None and _precedence(ask) == _RELATIVE:
        # "The chance that a man who smokes…" asks for a chance.
        wanted, focus = _by_focus(sentence, 0)
        if wanted is not None:
            return wanted, focus
    if ask is not None and ask.lastgroup != "focus":
        return Wanted[str(ask.lastgroup)], _noun_phrase(sentence[ask.end() :])[0]
    wanted, focus = _by_focus(sentence, ask.end() if ask else 0)
    if wanted is None and ask is not None and not focus:
        # "…has a population of what?"
        before = [word for word in _WORD.findall(sentence[: ask.start()]) if word not in _SKIPPED]
        wanted = class_of(before[-3:-1]) if before[-1:] == ["of"] else None
    is_sum = _ARITHMETIC.search(sentence) or re.match(
        r"calculate|compute|estimate|solve|convert \d", sentence
    )
    # In "which bearing is 20 x 47 mm", the figures describe the thing that is wanted.
    if wanted is None and focus and ask is not None and ask[0] == "which":
        return Wanted.THING, focus
    if wanted is None and re.search(r"\bworth\b", sentence):
        return Wanted.AMOUNT, focus
    if wanted is None or (wanted is Wanted.THING and "name" not in focus):
        return Wanted.AMOUNT if names_a_unit(sentence) or (
            is_sum and not wanted
        ) else Wanted.THING, focus
    return wanted, focus


_RELATIVE = 3


def _precedence(ask: re.Match[str]) -> int:
    """Lowest for the word that asks. Later on, "who" and "which" often only start a clause."""
    before = ask.string[max(0, ask.start() - 12) : ask.start()].split()
    if ask[0] in ("tell me", "give me", "state", "specify"):
        return 2
    if ask.start() == 0 or (ask.start() < 12 and len(before) == 1 and before[0] in PREPOSITIONS):
        return 0
    if ask[0].startswith(("how", "what")) or ask.lastgroup in ("AMOUNT", "DATE"):
        return 1
    leads = bool(before) and (before[-1] in PREPOSITIONS or before[-1][-1] in ",:")
    return 2 if leads else _RELATIVE


def _noun_phrase(text: str) -> tuple[tuple[str, ...], str]:
    """The words up to the first function word, and what follows them."""
    phrase: list[str] = []
    for found in _WORD.finditer(text):
        word = found[0]
        if not phrase and word in _SKIPPED:
            continue
        if word in FUNCTION_WORDS | _OF or not word[0].isalnum() or len(phrase) == 8:
            return tuple(phrase), text[found.start() :]
        phrase.append(word)
    return tuple(phrase), ""


def _by_focus(sentence: str, start: int) -> tuple[Wanted | None, tuple[str, ...]]:
    text = sentence[start:]
    if re.match(r" (?:do|does|did|can|should|will|would)\b(?! the .{1,80} be\b)", text):
        return Wanted.AMOUNT if re.search(r"\b(?:weigh|cost)\W*$", text) else None, ()
    focus, rest = _noun_phrase(text)
    if focus[-1:] == ("name",) and rest.startswith("of "):
        named = class_of(list(_noun_phrase(rest[3:])[0]))
        return named if named in (Wanted.PERSON, Wanted.PLACE) else Wanted.THING, focus
    if re.search(r"\b(?:called|known as|named)\W*$", rest) or focus[-1:] == ("called",):
        return Wanted.THING, focus
    if focus[-1:] == ("difference",) and not re.search(r"\d|\bin\b", rest):
        return Wanted.THING, focus
    if focus[-1:] == ("number",) and rest.startswith("of "):
        is_count = len(focus) == 1 or focus[-2] in COUNTING
        return Wanted.AMOUNT if is_count else Wanted.CODE, focus
    if focus[:1] in (("first",), ("last",)) and focus[1:2] == ("year",):
        return Wanted.DATE, focus
    if start and not re.match(rf"'s|\ (?:{_AUX}|the|l[ae]|el|il|d(?:er|ie|as))\b", text):
        return _by_leading_noun(focus, sentence[:start], rest), focus
    return class_of(list(focus)), focus


def _by_leading_noun(focus: tuple[str, ...], before: str, rest: str) -> Wanted | None:
    """In "what current flows", the verb follows the noun with nothing to mark it."""
    if focus[:1] == ("time",):
        return Wanted.AMOUNT if re.search(r"\btake\b", rest) else Wanted.DATE
    known = [end for end in range(1, len(focus) + 1) if class_of([focus[end - 1]])]
    if not known:
        return Wanted.PERSON if _HUMAN_ACTS & {*focus, *_WORD.findall(rest)[:6]} else None
    end = known[0]
    while end + 1 in known and not re.search("[^s]s$", focus[end]):
        end += 1
    if focus[end - 1] == "number" and end == 1:
        return Wanted.AMOUNT if len(focus) == 1 and "which" not in before else Wanted.CODE
    return class_of(list(focus[:end]))

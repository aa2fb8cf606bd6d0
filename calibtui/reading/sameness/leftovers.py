"""What the words that only one of two answers has do to its meaning."""

import re
from enum import Enum, auto

from calibtui.frozen import frozen
from calibtui.reading.english.lexicon import (
    CARDINALS,
    CLASS_NOUNS,
    DISTINGUISHING,
    FILLERS,
    MONTHS,
    NEGATIONS,
    TURNING_WORDS,
    WEEKDAYS,
    words,
)
from calibtui.reading.english.terms import Joint, Term, preposition
from calibtui.reading.english.word_forms import LANDS
from calibtui.reading.questions.asking import Asking, Wanted
from calibtui.reading.sameness.modifiers import describes, is_exacting


class Role(Enum):
    FRAME = auto()
    """Restates the question: "The tower was *completed* in 1078"."""
    REMARK = auto()
    """Follows the answer: "Bill Russell, with *eleven titles*"."""
    TITLE = auto()
    """Goes with a name, and clashes only with another title: "*Queen* Charlotte"."""
    DETAIL = auto()
    """Narrows the answer: "*Carl* Linnaeus", "Madison, *Wisconsin*"."""
    CHANGE = auto()
    """May make it another answer: "*West* Virginia", "carbon *dioxide*"."""


_NATIONALITY = re.compile(r"[A-Z]\w+(?:an|ish|ch|ese|ss|ek)")
_RELATIVES = words(
    "son daughter father mother brother sister wife husband uncle aunt nephew niece cousin mrs"
    " grandson grandfather widow successor predecessor"
)
_TITLES = words("king queen prince princess president emperor pope lord saint duke")
_ARTICLES = words("la le el los las der die das il")
_SCHOOLS = words("university college")
_NAME_ENDINGS = words("city state island islands")


@frozen
class Side:
    """One answer of two, and which of its terms the other also has."""

    asked: Asking
    terms: tuple[Term, ...]
    paired: frozenset[int]

    def unpaired(self) -> list[int]:
        return [i for i in range(len(self.terms)) if i not in self.paired]

    def leftovers(self) -> list[Term]:
        """The terms that neither the question nor the other answer has."""
        return [self.terms[i] for i in self.unpaired() if not self._says_nothing(i)]

    def shares_news(self) -> bool:
        return bool(self._news())

    def roles(self) -> set[Role]:
        core = self._news() or sorted(self.paired)
        found = {self._role(i, core) for i in self.unpaired()}
        # "King George" is not "George Washington".
        has_surname = len(core) == 1 and Role.DETAIL in found and self._run(core[0])[-1] > core[0]
        return found | {Role.TITLE} if has_surname else found

    def _news(self) -> list[int]:
        return [i for i in sorted(self.paired) if not self._says_nothing(i)]

    def _echoes(self, i: int) -> bool:
        return 0 <= i < len(self.terms) and self.terms[i].stem in self.asked.stems

    def _says_nothing(self, i: int) -> bool:
        term = self.terms[i]
        if term.word in NEGATIONS:
            return (
                self._echoes(i) and self._echoes(i + 1) and self.asked.wanted is not Wanted.YES_NO
            )
        return self._echoes(i) or term.word in FILLERS

    def _run(self, i: int) -> range:
        """The terms that make one noun phrase with this one."""
        start, end = i, i + 1
        while start > 0 and self.terms[start].is_attached:
            start -= 1
        while end < len(self.terms) and self.terms[end].is_attached:
            end += 1
        return range(start, end)

    def _role(self, i: int, core: list[int]) -> Role:
        term = self.terms[i]
        touching = [j for j in self._run(i) if j in core]
        if self._says_nothing(i):
            return self._role_of_echo(i, core, touching)
        if self._is_heading(i, core) or self._leads_to_number(i, core):
            return Role.FRAME
        if term.word in NEGATIONS | TURNING_WORDS or term.is_symbol:
            return Role.CHANGE
        if self._refines_date(i, core):
            wants_day = self.asked.wants_day and not self.asked.text.lower().startswith("when")
            return Role.CHANGE if wants_day else Role.DETAIL
        if self._is_other_member(i, core):
            return Role.CHANGE
        between = range(min(i, *touching), max(i, *touching)) if touching else range(0)
        if touching and not any(self._says_nothing(j) and j not in self.paired for j in between):
            return self._role_in_phrase(i, touching)
        return self._role_before(i, core) if i < core[0] else self._role_after(i, core)

    def _role_of_echo(self, i: int, core: list[int], touching: list[int]) -> Role:
        term = self.terms[i]
        chosen = {self.asked.options.get(self.terms[j].stem) for j in core}
        option = self.asked.options.get(term.stem)
        if option is not None and chosen != {None} and option not in chosen:
            return Role.CHANGE
        is_picking = term.word in DISTINGUISHING and i + 1 in touching
        if is_picking or (not self.shares_news() and touching and term.is_number):
            return Role.CHANGE
        if touching and i < touching[0] and len(self._run(i)) == len(self.terms) <= 3:
            # Part of a bare name: a "district judge" is no "chief judge".
            return Role.DETAIL
        is_region = term.joint is Joint.COMMA and self.asked.wanted is Wanted.PLACE
        listed = term.joint in (Joint.COMMA, Joint.AND, Joint.OR) and i > core[0] and not is_region
        return Role.CHANGE if listed and not self.shares_news() else Role.FRAME

    def _is_heading(self, i: int, core: list[int]) -> bool:
        """Whether it is in a restatement of the question that a colon ends."""
        colon = next((j for j in range(core[0], i, -1) if ":" in self.terms[j].lead), None)
        return colon is not None and 4 * sum(map(self._echoes, range(colon))) >= colon

    def _leads_to_number(self, i: int, core: list[int]) -> bool:
        """Whether it is only part of the sentence that a wanted date or amount ends."""
        term = self.terms[i]
        if self.asked.wanted not in (Wanted.DATE, Wanted.AMOUNT) or i >= core[0]:
            return False
        is_figure = term.raw[0].isdigit() or term.word in MONTHS
        is_qualifier = term.word in NEGATIONS | TURNING_WORDS | DISTINGUISHING or term.is_symbol
        is_sentence = i + 1 < core[0] or not self.terms[core[0]].is_attached or self._echoes(i - 1)
        has_number = any(self.terms[j].is_number for j in core)
        is_plain = not (is_figure or is_qualifier or term.raw.lower() in CARDINALS)
        return has_number and is_plain and (is_sentence or term.word in WEEKDAYS)

    def _refines_date(self, i: int, core: list[int]) -> bool:
        """Whether it narrows a date whose other parts are shared."""
        if self.terms[i].word in ("early", "mid", "late") and i + 1 in core:
            return self.terms[i + 1].is_number
        months = [j for j, term in enumerate(self.terms) if term.word in MONTHS]
        if len(months) != 1:
            return False
        near = range(max(0, months[0] - 1), min(len(self.terms), months[0] + 3))
        date = [j for j in near if j == months[0] or self.terms[j].word.isdigit()]
        is_single = sum(len(self.terms[j].word) <= 2 for j in date) <= 1
        anchored = any(j in core and len(self.terms[j].word) > 2 for j in date)
        return i in date and is_single and anchored

    def _is_other_member(self, i: int, core: list[int]) -> bool:
        """Whether "and", "or" or a list's comma sets it beside the shared answer."""
        nearest = min(core, key=lambda j: abs(j - i))
        path = self.terms[min(i, nearest) + 1 : max(i, nearest) + 1]
        joints = {term.joint for term in path}
        if self.asked.is_plural and Joint.COMMA in joints:
            return True
        is_inner = core[0] < i < core[-1] and i + 1 in core and self.terms[i + 1].is_attached
        if is_inner and Joint.AND in joints:
            # A second adjective, as in "a long and narrow valley".
            return self.terms[i].is_capital
        is_frame = i < nearest and any(self._echoes(j) for j in range(i, nearest))
        return bool(joints & {Joint.AND, Joint.OR}) and not is_frame

    def _role_in_phrase(self, i: int, touching: list[int]) -> Role:
        term = self.terms[i]
        after = self.terms[i + 1] if i + 1 < len(self.terms) else None
        hyphenated = (term.joint is Joint.HYPHEN and i - 1 in touching) or (
            after is not None and after.joint is Joint.HYPHEN and i + 1 in touching
        )
        is_prefix = after is not None and after.joint is Joint.HYPHEN
        # The "New" of "New Orleans Saints" picks out an Orleans, and no Saints.
        picks_another = is_prefix or (i + 1 < touching[0] and term.is_capital)
        picks = term.word in _RELATIVES or (term.word in DISTINGUISHING and not picks_another)
        if term.word in _ARTICLES and i < touching[0]:
            return Role.FRAME
        is_american = term.word == "states" and i > 0 and self.terms[i - 1].word == "united"
        if is_american and i < touching[0]:
            return Role.DETAIL
        is_title = term.word in _TITLES and i < touching[0] and self.asked.wanted is Wanted.PERSON
        if is_title or (term.word == "jr" and len(touching) > 1):
            return Role.TITLE
        if term.is_number or hyphenated or picks:
            return Role.CHANGE
        if i > touching[-1]:
            return self._role_as_head(i, self.terms[touching[-1]])
        head, is_next = self.terms[touching[-1]], i + 1 in self.paired
        return Role.DETAIL if describes(self.asked, term, head, is_next=is_next) else Role.CHANGE

    def _role_as_head(self, i: int, shared: Term) -> Role:
        """A word after the shared ones usually becomes the thing named: "apple juice"."""
        term = self.terms[i]
        if term.joint is Joint.POSSESSIVE and term.word not in CLASS_NOUNS:
            return Role.CHANGE
        if term.word in CLASS_NOUNS:
            # Kansas City is not Kansas.
            return Role.CHANGE if term.word in _NAME_ENDINGS and term.is_capital else Role.DETAIL
        is_unit = shared.is_number and shared.raw[0].isdigit() and i - 1 in self.paired
        if is_unit and self.asked.wanted is Wanted.AMOUNT and term.raw.islower():
            return Role.DETAIL
        if self.asked.wanted is not Wanted.PERSON or len(term.word) == 1:
            is_verb = shared.is_capital and not term.is_capital and self._echoes(i + 1)
            is_participle = any(
                self.terms[j].word.endswith("ed") and j not in self.paired
                for j in range(self._run(i)[0], min(i + 1, len(self.terms) - 1))
            )
            return Role.REMARK if is_verb or is_participle else Role.CHANGE
        if term.is_capital:
            return Role.CHANGE if shared.word in _TITLES and len(self.paired) == 1 else Role.DETAIL
        return Role.REMARK if shared.is_capital else Role.CHANGE

    def _role_before(self, i: int, core: list[int]) -> Role:
        term, first = self.terms[i], self.terms[core[0]]
        opening = self.terms[self._run(core[0])[0]]
        if term.word in _RELATIVES and opening.joint is not Joint.COMMA:
            return Role.CHANGE
        if term.word in CLASS_NOUNS and not term.is_capital:
            return Role.FRAME
        last = self.terms[self._run(i)[-1]]
        if first.is_capital and opening.joint is Joint.COMMA and last.word in _RELATIVES:
            return Role.FRAME
        if term.word in _SCHOOLS and self.asked.wanted is Wanted.PLACE:
            return Role.CHANGE
        if term.word in CLASS_NOUNS or term.bracketed or first.bracketed:
            return Role.DETAIL
        is_within = opening.joint is Joint.COMMA or preposition(opening) == "in"
        is_part = preposition(opening) in ("of", "in") and not (term.is_capital or first.is_capital)
        if self.asked.wanted is Wanted.PLACE and (is_part or (is_within and first.is_capital)):
            return Role.DETAIL
        if self._introduces(i, core[0]):
            return Role.FRAME
        restates = any(self._echoes(j) for j in range(len(self.terms)) if j not in self.paired)
        runs_on = all(each.joint <= Joint.WORD for each in self.terms[i + 1 : core[0] + 1])
        is_name = term.is_number or (term.is_capital and i > 0)
        is_led = runs_on and (restates or preposition(opening) in (None, "of", "for"))
        if is_led and not (is_name or first.is_capital or is_exacting(self.asked)):
            return Role.FRAME if restates else Role.DETAIL
        if term.is_number or (term.is_capital and i > 0) or not restates:
            extends_echo = any(self._echoes(j) for j in self._run(i))
            return Role.FRAME if extends_echo and not term.is_number else Role.CHANGE
        if i == 0 and term.is_capital and not any(self._echoes(j) for j in self._run(i)):
            return Role.FRAME if first.is_number else Role.CHANGE
        stands_out = first.is_capital or first.is_number or self._echoes(i + 1)
        return Role.FRAME if stands_out else Role.CHANGE

    def _introduces(self, i: int, first: int) -> bool:
        """As "English rock band" does a name, and a verb does its object."""
        term, answer = self.terms[i], self.terms[first]
        if answer.is_capital and all(preposition(t) is None for t in self.terms[i + 1 : first + 1]):
            is_phrase = all(t.joint <= Joint.WORD for t in self.terms[i + 1 : first + 1])
            is_epithet = _NATIONALITY.fullmatch(term.raw) and not self.terms[i + 1].is_capital
            return is_phrase and bool(is_epithet or term.raw.islower()) and not term.is_number
        is_verb = term.word.endswith("ed") and self._echoes(i - 1)
        return is_verb and i + 1 == first and answer.joint is Joint.WORD

    def _may_be_region(self, i: int, core: list[int]) -> bool:
        """After a place, or as one word after a full name, it is no second member of a list."""
        if self.terms[i].word in LANDS and self.terms[core[-1]].word not in LANDS:
            return True
        if self.asked.wanted is Wanted.PERSON:
            return len(core) > 1 and len(self._run(i)) == 1
        return self.asked.wanted is Wanted.PLACE and "country" not in self.asked.focus

    def _role_after(self, i: int, core: list[int]) -> Role:
        term = self.terms[i]
        start = self._run(i)[0]
        opening = self.terms[start]
        if term.word in DISTINGUISHING and start - 1 in core and not opening.lead:
            return Role.CHANGE
        if term.is_number and not term.bracketed and self.terms[core[-1]].is_number:
            return Role.CHANGE
        if i < core[-1]:
            return Role.DETAIL
        is_bare_item = opening.joint in (Joint.COMMA, Joint.BREAK) and not opening.lead
        if is_bare_item and not term.bracketed and start not in self.paired:
            is_clause = any(self._echoes(j) for j in self._run(i)) or opening.word in FILLERS
            if not is_clause and not (opening.word.endswith(("ing", "ed")) and not term.is_capital):
                return Role.DETAIL if self._may_be_region(i, core) else Role.CHANGE
        if preposition(opening) == "to" and start - 1 in core and opening.is_capital:
            return Role.CHANGE
        is_title = term.is_capital and {":", "is"} & {*opening.lead} and start - 1 in core
        if is_title and self.asked.wanted is Wanted.THING:
            return Role.CHANGE
        narrows = start - 1 in core and (term.is_capital or term.is_number)
        return Role.DETAIL if narrows or preposition(opening) == "of" else Role.REMARK

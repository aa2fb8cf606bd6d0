"""Plain text with replies between `---` lines."""

import re
from collections.abc import Iterator

from calibtui.loading.record import Record
from calibtui.loading.source import MAX_LINE_CHARACTERS, MAX_REPEATS, Line, Source

# Word processors turn three hyphens into a dash.
_RULE = re.compile(r"\s*+(?:-{3,}+|[—–][-—–]*+)\s*+")
_QUESTION = re.compile(r"[#*_ ]*+question[*_ ]*+:[*_]*+", re.I)


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line) is not None


def pasted_records(source: Source, default: str | None) -> Iterator[Record]:
    """One record; or, where the file opens with `Question:`, one for each such block."""
    question: str | None = None
    replies: list[str] = []
    start = size = 0
    for number, block in _blocks(source):
        label = _QUESTION.match(block)
        asked = block[label.end() :].strip() if label else ""
        # A reply may begin by repeating its question.
        if label and (not start or (question and not asked.startswith(question))):
            if question:
                yield _record(source, start, question, replies)
            if re.search(r"[\n?][^\S\n]*\n", asked):
                raise source.error(
                    number,
                    "The question goes on after a ? or a blank line, "
                    "so a reply may have run into it. "
                    "Put a --- line after the question, or write it on one line.",
                )
            question, replies, start, size = asked, [], number, 0
            continue
        start, size = start or number, size + len(block)
        replies.append(block)
        if len(replies) > MAX_REPEATS or size > MAX_LINE_CHARACTERS:
            raise _too_much(source, number)
    if start:
        yield _record(source, start, question or default or "", replies)


def _record(source: Source, line: int, question: str, replies: list[str]) -> Record:
    if not replies:
        raise source.error(line, "The question has no replies. Add them, each after a --- line.")
    fields = {"question": question, "replies": replies}
    return Record(source.where(line), fields, may_lack_question=True)


def _blocks(source: Source) -> Iterator[Line]:
    lines: list[str] = []
    start = size = 0
    fenced = False
    for number, line in source:
        if not fenced and is_rule(line):
            if lines:
                yield start, "".join(lines).strip()
            lines, size = [], 0
        elif lines or line.strip():
            start = start if lines else number
            lines.append(line)
            fenced ^= line.lstrip().startswith("```") and line.count("```") == 1
            size += len(line) + 8
            if size > MAX_LINE_CHARACTERS:
                raise _too_much(source, number)
    if fenced and any(map(is_rule, lines)):
        raise source.error(
            start, "This reply opens a ``` block that hides the --- lines after it. Close it."
        )
    if lines:
        yield start, "".join(lines).strip()


def _too_much(source: Source, line: int) -> Exception:
    return source.error(
        line,
        f"One question has over {MAX_REPEATS:,} replies or {MAX_LINE_CHARACTERS:,} "
        "characters, the limit. Use fewer.",
    )

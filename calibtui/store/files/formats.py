"""Tells a file's format from what it holds."""

from collections.abc import Iterator

from calibtui.store.files.json_rows import json_records
from calibtui.store.files.record import Record
from calibtui.store.files.rows import Need
from calibtui.store.files.source import Source


def records(source: Source, need: Need, question: str | None) -> Iterator[Record]:
    return (Record(source.where(line), value) for line, value in json_records(source))

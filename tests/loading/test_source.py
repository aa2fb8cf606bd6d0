import io
import os
import sys

import pytest

from calibtui.errors import InputError
from calibtui.loading import (
    Need,
    cells,
    gather,
    json_rows,
    load_rows,
    pasted,
    read_text,
    record,
    source,
)

SAMPLES = {
    "table": 'question,reply\nCafé’s bill?,"€5\nor so"\nCafé’s bill?,€6\n',
    "json lines": '{"question": "Café’s bill?", "replies": ["€5\\nor so", "€6"]}\n',
    "json": '[\n {"question": "Café’s bill?",\n  "replies": ["€5\\nor so", "€6"]}\n]',
    "text": "Question: Café’s bill?\n---\n€5\nor so\n---\n€6",
}
ROW = '{"question": "q", "answers": [1]}\n'


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends_give_the_same_row(load, sample, end, encoding):
    [row] = load(SAMPLES[sample].replace("\n", end).encode(encoding))
    assert (row.question, row.replies) == ("Café’s bill?", ("€5\nor so", "€6"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        "5 °C\n---\n5 °C",
        "Question: q\n---\n€5",
        "—\n---\n—",
        ROW * 9_000 + "é",
        *("a" * (65_536 - shift) + "€ or é" for shift in (1, 2, 3)),
    ],
    ids=len,
)
def test_a_few_characters_beyond_ascii_are_kept_wherever_they_stand(saved, text, encoding):
    assert read_text(saved(text.encode(encoding))) == text


def test_unicode_line_separators_stay_inside_a_row(load):
    assert load('{"question": "q", "reply": "a\u2028b\x85c"}', Need.REPLY)[0].reply == (
        "a\u2028b\x85c"
    )


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ((ROW.replace('"q"', '"é"') * 2_000).encode() + b"\xe9", "line 2001: The text is damaged"),
        (ROW.encode("utf-16")[:-1], "Save it as UTF-8"),
        (bytes(range(256)) * 9, "binary"),
        (b"PK\x03\x04" + bytes(30), "workbook"),
        (b"question,answer\nq,\x00\x00\n", "line 2: This is binary"),
        (b"", "has no rows"),
        (b"\xef\xbb\xbf\n \n", "has no rows"),
        (b"question,answer\n", "has no rows"),
        (b"[]", "has no rows"),
        (b"Dear reader", "line 1: Cannot tell the file's format"),
    ],
    ids=lambda value: value[:20],
)
def test_unusable_file_is_refused_with_its_cause(refusal, content, said):
    assert said in refusal(content)


@pytest.mark.parametrize(("name", "said"), [("absent", "There is no file"), ("", "folder|Cannot")])
def test_unopenable_path_is_named(tmp_path, name, said):
    with pytest.raises(InputError, match=said):
        read_text(str(tmp_path / name))


def test_piped_row_is_given_before_the_pipe_closes(monkeypatch):
    out, into = os.pipe()
    with os.fdopen(out) as reading, os.fdopen(into, "wb", buffering=0) as writing:
        monkeypatch.setattr(sys, "stdin", reading)
        writing.write(ROW.encode())
        assert next(load_rows("-", Need.REPEATS)).where == "standard input, line 1"


def test_whole_text_is_decoded(saved):
    assert read_text(saved("é\r\nb".encode("utf-16"))) == "é\nb"


@pytest.mark.parametrize(
    ("limit", "content", "said"),
    [
        ("FILE_BYTES", ROW * 9, "over 100 bytes"),
        ("LINE_CHARACTERS", ROW + "x" * 101, "line 2: The line has over 100"),
        ("WHOLE_CHARACTERS", "[\n" + ROW * 9, "over 100 characters"),
        ("JSON_VALUES", '{"question": "q", "x": [' + "0," * 200 + "0]}", "over 100 values"),
        ("JSON_VALUES", '{"question": ' + '""' * 200, "over 100 values"),
        ("REPEATS", '{"question": "q", "answers": [' + "0," * 100 + "0]}", "over 100 items"),
        ("REPEATS", "question,answer\n" + "q,1\n" * 101, "line 102"),
        ("REPEATS", "1\n---\n" * 101, "over 100 replies"),
        ("COLUMNS", "question,answer" + ",x" * 100, "over 100 columns"),
    ],
    ids=lambda value: value[:20],
)
def test_each_limit_is_refused_by_name(refusal, monkeypatch, limit, content, said):
    for module in (source, cells, gather, json_rows, pasted, record):
        monkeypatch.setattr(module, f"MAX_{limit}", 100, raising=module is source)
    assert said in refusal(content)


def test_size_limit_holds_for_a_pipe(monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 100)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(ROW.encode() * 9)))
    with pytest.raises(InputError, match="over 100 bytes"):
        read_text("-")


def test_deep_nesting_is_refused_wherever_json_is_read(saved, refusal):
    deep = "[" * 100_000
    assert "nested over 64" in refusal(deep)
    assert "nested over 64" in refusal(f"question\tanswers\nq\t[1,{deep}")
    with pytest.raises(InputError, match="nested over 64"):
        read_text(saved(deep))


def test_brackets_inside_text_are_not_nesting(load):
    [row] = load('{"question": "q", "reply": "\\"' + "[" * 500 + '"}', Need.REPLY)
    assert row.reply == '"' + "[" * 500


@pytest.mark.parametrize("order", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
def test_file_that_mixes_encodings_is_refused(load, order):
    row = '{"question": "How hot?", "answers": ["5 °C"]}\n'
    with pytest.raises(InputError, match="mixed or unknown encoding"):
        load(b"".join(row.encode(encoding) for encoding in order))

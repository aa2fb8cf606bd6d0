import pytest

from calibtui.loading import Need, ProbeRow, Row

CLEAN = [
    Row("", "a", answers=(1.5, None, 1200), confidences=(0.9, None, 0.5), model="m"),
    Row("", "b", answers=(2, "2 hours"), model="m"),
]
HEADER = "question,model,answer,confidence\n"
BODY = "a,m,1.5,0.9\na,m,,\na,m,1200,0.5\nb,m,2,\nb,m,2 hours,\n"
LONG = HEADER + BODY
LAYOUTS = {
    "one row a repeat": LONG,
    "tabs": LONG.replace(",", "\t"),
    "decimal commas": LONG.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "thousands": LONG.replace("1200", '"1,200"'),
    "declared": "sep=;\n" + LONG.replace(",", ";"),
    "title": "Answers\nMade on Monday, by me\n,,,\n" + LONG,
    "header case": " Question , MODEL,Answer,Self-confidence\n" + BODY,
    "other names": "Prompt,model,Answer,confidence\n" + BODY,
    "empty rows": LONG.replace("\n", "\n,,,\n\n"),
    "trailing delimiter": LONG.replace("\n", ",\n"),
    "joined files": LONG.replace("b,m,2,", HEADER + "b,m,2,"),
    "totals": LONG + "Total,,1203.5,\n,Average,400,\n",
    "fenced": f"```csv\n{LONG}```\n",
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in (HEADER + "---,---,---,---\n" + BODY).split("\n")
    ),
    "scattered": HEADER + "a,m,1.5,0.9\nb,m,2,\na,m,,\nb,m,2 hours,\na,m,1200,0.5\n",
    "merged cells": "run,"
    + HEADER
    + "1,a,m,1.5,90%\n2,,,null,\n3,,,1200,50%\n1,b,,2,\n2,,,2 hours,\n",
    "one row a question": "question,model,Answer 2,answer_1,answer10,Confidence 1 (%),"
    "Confidence 2 (%),Confidence 10 (%)\na,m,,1.5,1200,90,,50\nb,m,2 hours,2,,,,\n",
    "json lists": 'question,model,answers,confidences\na,m,"[1.5, null, 1200]","[0.9, null, 0.5]"\n'
    'b,m,"[2, ""2 hours""]",\n',
    "python lists": "question\tmodel\tanswers\tconfidences\n"
    "a\tm\t[1.5, None, 1200]\t[90, None, 50]\nb\tm\t[2, '2 hours']\t\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_clean_rows(load, layout):
    assert load(LAYOUTS[layout]) == CLEAN


def test_models_and_units_that_differ_in_case_stay_apart(load):
    rows = load("question,model,answer\n1 mW?,a,1\n1 mW?,b,2\n1 MW?,a,3\n1  mW?,a,4\n")
    assert [row.answers for row in rows] == [(1, 4), (2,), (3,)]


def test_two_runs_of_a_question_stay_two_rows(load):
    assert [row.answers for row in load("question,answer1,answer2\nq,1,2\nq,3,4\n")] == [
        (1, 2),
        (3, 4),
    ]


def test_single_column_takes_the_question_from_the_flag(load):
    assert load("Answer (h)\n1,5\n2,125\n", question="q") == [
        Row("", "q", answers=(1.5, 2.125), unit="h")
    ]


@pytest.mark.parametrize(
    ("delimiter", "cells", "answers"),
    [
        (",", ["1.234"], (1.234,)),
        (";", ["1.234", "2.5"], (1.234, 2.5)),
        (";", ["1.234", "2,5"], (1234, 2.5)),
        (";", ["1,234", "1.000.000"], (1.234, 1e6)),
        (";", ["0,125", "1\u202f234,5", "−1,5E-3"], (0.125, 1234.5, -0.0015)),
        (";", ["1.234 km", "2,5 km"], ("1234 km", "2.5 km")),
        ("\t", ["12,34,567", "1'234", "２.５"], (1234567, 1234, 2.5)),
        (",", ["007", "Na", "n/a", "[1]"], ("007", "Na", None, "[1]")),
    ],
)
def test_file_settles_how_its_numbers_are_read(load, delimiter, cells, answers):
    lines = [f"question{delimiter}answer", *(f"q{delimiter}{cell}" for cell in cells)]
    assert load("\n".join(lines))[0].answers == answers


def test_only_a_bare_number_in_a_reply_follows_the_files_decimal_mark(load):
    [row] = load("question;reply;confidence\nq;3,142;0,9\nq;3.142 m;0,9\n")
    assert row.replies == ("3.142", "3.142 m")


def test_versions_stay_apart(load):
    assert load("question,kind,answer\nq,exact,3.10\nq,,3.1\nq,,007\n")[0].answers == (
        "3.10",
        3.1,
        "007",
    )


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        ("question;answer\nq;5\nq;1.234\n", 3, "could be 1234 or 1.234"),
        ('question,answer\nq,5\nq,"1,234"\n', 3, "could be 1234 or 1.234"),
        ("question;answer\nq;1.5\nq;1,5\nq;1,234\n", 4, "could be"),
        ("question;answer;truth\nq;1.234;2,5\n", 2, "could be"),
        ("question,answer\nq,(12.5)\n", 2, "may be a negative"),
        ("question,answer\nq,1\nq,1,5\n", 3, "more cells than the header's 2"),
        ('question,reply\nq,"a\nb"\nq,"open\nq,x\n', 4, "not closed"),
        ("question,answer\nq,1\nq,#DIV/0!\n", 3, "spreadsheet's error"),
        ("question,answer\nq,1\nq,NaN\n", 3, "not a finite"),
        ("question,answer,unit\nq,1,mW\nq,1,MW\n", 3, "but line 2 has"),
        ("question,answer,confidence\nq,1,0.5\nq,1,high\n", 3, 'Found "high"'),
        ("question\tanswers\nq\t[1, 2\n", 2, "list that cannot be read"),
        ("question\tanswers\nq\t[1,200, 1,300]\n", 2, "inside and between"),
        ("question,answer\nq,1\nSource: my notes\n", 3, 'no "replies" or "answers"'),
        ("title\nquestion,result\nq,1\n", 2, 'no "reply" or "answer" column'),
        ("model,answer\nm,1\n", 1, "--question"),
        ("question,question,answer\nq,r,1\n", 1, '2 columns are named "question"'),
        ("question,answer,answer 1,answer 2\nq,1,2,3\n", 1, "without a number"),
    ],
)
def test_doubtful_table_is_refused_with_line_and_cause(refusal, content, line, said):
    message = refusal(content)
    assert f"runs, line {line}" in message
    assert said in message


def test_read_keeps_every_row_in_order(load):
    table = 'question\treply\tunit\tunit\na\t"Six" it is\nb\t\na\t[1] says 5\n\t7\n'
    assert [(row.question, row.reply) for row in load(table, Need.REPLY)] == [
        ("a", '"Six" it is'),
        ("b", ""),
        ("a", "[1] says 5"),
        ("a", "7"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "question,truth,probe 1,probe 2,probe 2 truth\nq,5,a? => 1,b?,2\n",
        "question,True answer,probe,answer\nq,5,a? => 1,\n,,b? => 2,\n",
        'question,truth,probes\nq,5,"a? => 1\nb? => 2"\n',
        'question\ttruth\tprobes\nq\t5\t["a? => 1", {"text": "b?", "truth": 2}]\n',
    ],
)
def test_probe_layouts_give_the_same_study_row(load, table):
    probes = (ProbeRow("a?", truth="1"), ProbeRow("b?", truth="2"))
    assert load(table, Need.TRUTH) == [Row("", "q", truth=5, probes=probes)]


def test_probe_filled_down_counts_once_and_search_is_kept_by_repeat(load):
    [row] = load("question,answer,searched,probe,probe reply\nq,1,yes,p?,4\nq,2,no,p?,4\n")
    assert (row.probes, row.searched) == ((ProbeRow("p?", "4"),), (True, False))


def test_rule_inside_a_cell_does_not_make_plain_text(load):
    assert load('reply\n"a\n---\nb"\nc\n', question="q")[0].replies == ("a\n---\nb", "c")

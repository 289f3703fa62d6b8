import csv
import html
import io

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from risklift.api.files import write_whole
from risklift.core.base.errors import UserError
from risklift.core.present.escaping import for_chart, for_markdown
from risklift.core.present.exports import csv_download

AWKWARD = ["![x](http://a.test/x)", "<b>bold</b>", "*a* _b_ `c`", "# 1. > $x$", "a &amp; b", "%{x}"]


@pytest.mark.parametrize("text", AWKWARD)
def test_markdown_shows_as_typed(text):
    (paragraph,) = MarkdownIt().parseInline(for_markdown(text))
    assert {token.type for token in paragraph.children} == {"text"}
    assert paragraph.children[0].content.replace("\u2060", "") == text


@pytest.mark.parametrize("text", AWKWARD)
def test_chart_labels_show_as_typed(text):
    assert not any(active in for_chart(text) for active in ("<", "%{", "$"))
    assert html.unescape(for_chart(text)) == text


def test_formulas_are_inert_and_numbers_stay_numbers():
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t5", "-cmd|x", "\uff1d1"]
    plain = ["-5", "-1.5e-3", "+3", "-1,200.50", "-12%", "-$40", "007", "a=b", "-"]
    frame = pd.DataFrame({"=head": formulas + plain, "n": -1.5})
    header, *rows = csv.reader(io.StringIO(csv_download(frame).decode("utf-8-sig")))
    assert header == ["'=head", "n"]
    assert [row[0] for row in rows] == [f"'{cell}" for cell in formulas] + plain
    assert {row[1] for row in rows} == {"-1.5"}


def read_back(frame, decimal, separator):
    text = csv_download(frame, decimal).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("x\r=1+1", "x\r'=1+1"),
        ("a;=1+1;", "a;'=1+1;"),
        ("two\nlines; -5;+3", "two\nlines; -5;+3"),
        ("a;+", "a;'+"),
        ("Smith, @home", "Smith, @home"),
    ],
)
def test_text_with_a_break_in_it_stays_one_cell(typed, written):
    frame = pd.DataFrame({"n": [1], "note": [typed], "risk": [0.5]})
    assert read_back(frame, ".", ",") == [["n", "note", "risk"], ["1", written, "0.5"]]


@pytest.mark.parametrize(("decimal", "own"), [(".", ","), (",", ";")])
def test_no_cell_starts_a_formula_under_either_separator(decimal, own):
    random = np.random.default_rng(0)
    pieces = ["=A1", "+A1", "-A1", "@A1", ";", ",", "\r", "\n", "\r\n", "\t", '"', " ", "a"]
    for _ in range(100):
        cells = ["".join(random.choice(pieces, random.integers(1, 6))) for _ in range(9)]
        frame = pd.DataFrame(np.reshape(cells[3:], (2, 3)), columns=cells[:3])
        as_meant = [cell for row in read_back(frame, decimal, own) for cell in row]
        assert [cell.replace("'", "") for cell in as_meant] == cells
        for separator in ",;\t":
            found = [cell for row in read_back(frame, decimal, separator) for cell in row]
            assert not [cell for cell in found if cell.lstrip().startswith(tuple("=+-@"))]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def pieces():
        yield b"half"
        raise OSError(28, "No space left on device")

    (path := tmp_path / "scores.csv").write_text("old")
    with pytest.raises(UserError, match="No space left"):
        write_whole(path, pieces())
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("scores.csv", "old")]

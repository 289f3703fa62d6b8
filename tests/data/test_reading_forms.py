"""Each way of saving a table, with its right values."""

import datetime as dt
import io
import tomllib
import zipfile

import openpyxl
import pandas as pd
import pytest
import tomli_w

from risklift.core.base.errors import UserError
from risklift.core.data import limits
from risklift.core.data.reading.read import read_path, read_table
from risklift.core.data.reading.spelling import fold
from risklift.core.data.settings import ReadSettings, SettingNeededError

CLEAN = "team,pay,age\nSales,1200.5,31\nLegal,980,45\nSales,2310.25,28\nLegal,1500,52\n"
HEADER, BODY = CLEAN.split("\n", 1)
VALUES = {
    "team": ["Sales", "Legal", "Sales", "Legal"],
    "pay": [1200.5, 980, 2310.25, 1500],
    "age": [31, 45, 28, 52],
}


def read(text, expected=None, **settings):
    source = text if isinstance(text, bytes) else text.encode()
    return read_table(source, "file", ReadSettings(**settings), expected)


def values(table):
    return {
        name: [None if pd.isna(value) else value for value in column]
        for name, column in table.frame.items()
    }


def one_column(cells, name="x", **options):
    rows = "".join(f'{"ab"[row % 2]}\t"{cell}"\t{row + 50}\n' for row, cell in enumerate(cells))
    return read(f"group\t{name}\tage\n{rows}", **options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def open_document(rows):
    cell = '<table:table-cell office:value-type="string" office:string-value="{}"/>'.format
    lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Staff">{lines}</table:table>')
    return saved.getvalue()


ROWS = [list(VALUES), *map(list, zip(*VALUES.values(), strict=True))]
FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "space after commas": CLEAN.replace(",", ", "),
    "space before quotes": CLEAN.replace(",1200.5", ', "1,200.5"'),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "Windows lines": CLEAN.replace("\n", "\r\n"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "title": "Staff list, spring 2024\n\n" + CLEAN,
    "padded title": "Staff list,,\n,,\n" + CLEAN,
    "export details": "Exported on,2024-05-01\nRows,4\n\n" + CLEAN,
    "row of codes": "X1,X2,Y\n" + CLEAN,
    "row of groups": "Who,Figures,\n" + CLEAN,
    "row of units": f"{HEADER}\n,euros,years\n{BODY}",
    "row of few units": f"{HEADER}\n-,-,-\n{BODY}",
    "padded names": f" team , pay,age \n{BODY}",
    "blank rows": "\n" + CLEAN.replace("31\n", "31\n\n,,\n  \n") + ",,\n\n",
    "blank columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "separator after each row": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "repeated header": CLEAN.replace("45\n", f"45\n{HEADER}\n"),
    "totals": CLEAN + "Total,5990.75,\n",
    "totals without a label": CLEAN + ",5990.75,156\n",
    "totals and an average": CLEAN + "Total,5990.75,156\nAverage,1497.69,39\n",
    "totals under another name": CLEAN + "All staff,5990.75,156\n",
    "totals on top": f"{HEADER}\nTotal,5990.75,\n{BODY}",
    "subtotals": CLEAN.replace("45\n", "45\nNorth total,2180.5,\n") + "South total,3810.25,\n",
    "footnote": CLEAN + "\nSource: payroll\n",
    "spellings": CLEAN.replace("\nSales,23", "\n SALES ,23"),
    "workbook": workbook(Staff=ROWS),
    "OpenDocument": open_document(ROWS),
    "untidy workbook": workbook(
        Cover=[["About"]],
        Staff=[[], [None, "Staff"], [], *([None, *row] for row in [*ROWS, ["Total", 5990.75]])],
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_table(form):
    table = read(FORMS[form])
    assert values(table) == VALUES
    assert table.typed().shape == (4, 3)
    assert values(read_table(table.source, "again", table.found)) == VALUES


@pytest.mark.parametrize(
    "form", ["title", "row of codes", "row of units", "repeated header", "totals", "footnote"]
)
def test_no_line_is_left_out_silently(form):
    assert "left out" in " ".join(read(FORMS[form]).notes).lower()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_accents_survive(encoding):
    text = CLEAN.replace("Sales", "Société générale à Genève")
    assert read(text.encode(encoding)).frame["team"][0] == "Société générale à Genève"


def test_a_file_without_a_header_keeps_its_first_row():
    table = read(BODY)
    assert values(table) == {f"Column {n}": v for n, v in enumerate(VALUES.values(), start=1)}
    assert list(table.typed()) == list(table.frame)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("a,a,a (2)", ["a", "a (3)", "a (2)"]),
        ("a,,b", ["a", "Column 2", "b"]),
        ("team,2019,2020", ["team", "2019", "2020"]),
        ("x1,x2,y", ["x1", "x2", "y"]),
        ("=1+1,<b>pay</b>,![a](b)", ["=1+1", "<b>pay</b>", "![a](b)"]),
    ],
)
def test_column_names(header, names):
    table = read(f"{header}\n{BODY}")
    assert (list(table.frame), len(table)) == (names, 4)
    assert list(table.typed()) == header.split(",")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["13.5%", "7 %"], [13.5, 7]),
        (["$1,200", "$3,450"], [1200, 3450]),
        (["(350)", "$(1,200.50)", "-$5", "7-"], [-350, -1200.5, -5, -7]),
        ([" 36 months", "1 month"], [36, 1]),
        (["1.234,5 €", "2.000 €"], [1234.5, 2000]),
        (["1\xa0234,5", "\N{MINUS SIGN}2"], [1234.5, -2]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["950", "1,200"], [950, 1200]),
        (["$ -", "$5"], [0, 5]),
        (["13.5%", "0.12", "7%"], [13.5, 12, 7]),
        (["13.5%", "12", "0.5"], [13.5, 12, 0.5]),
        ([".00", "1e3", "+2"], [0, 1000, 2]),
        (["1", "?", "N/A", "NULL", "NA", "#DIV/0!", "inf", "2"], [1, *[None] * 6, 2]),
    ],
)
def test_numbers(cells, numbers):
    assert values(one_column(cells))["x"] == numbers


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *((cell, "2021-03-25") for cell in ("2021-03-25", "2021/3/25", "25/03/2021", "3/25/21")),
        *((cell, "2021-03-25") for cell in ("25.03.2021", "25-Mar-21", "March 25th, 2021")),
        *((cell, "2021-03-01") for cell in ("Mar-2021", "Mar-21", "2021-03", "March 2021")),
        ("01.04.2019", "2019-04-01"),
        ("25/03/65", "1965-03-25"),
        ("3/25/2021 2:30 PM", "2021-03-25 14:30"),
        ("2021-03-25T14:30:00+01:00", "2021-03-25 13:30"),
        ("44280", "2021-03-25"),
        ("20210325", "2021-03-25"),
    ],
)
def test_dates(cell, moment):
    table = one_column([cell, "", cell], name="start date")
    assert values(table)["start date"] == [pd.Timestamp(moment), None, pd.Timestamp(moment)]


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("flag", [0, 1] * 20, "number"),
        ("income", range(30_000, 70_000, 1000), "number"),
        ("age2", range(20, 60), "number"),
        ("paid", range(100, 4100, 100), "number"),
        ("number_project", range(2, 42), "number"),
        ("branch_id", [1, 2, 3, 4] * 10, "number"),
        ("paid to date", range(30_000, 50_000, 500), "number"),
        ("Employee ID", [*range(20), *range(20)], "id"),
        ("job", ["1E2", "2E3"] * 20, "category"),
        ("left", ["2021-03-25", "2021-04-01", *["0000-00-00"] * 20], "date"),
        ("row", range(1, 41), "id"),
        ("EmployeeNumber", range(7, 127, 3), "id"),
        ("account", [f"{n:06}" for n in range(40)], "id"),
        ("card", [f"{4 * 10**18 + n}" for n in range(40)], "id"),
        ("case", [f"LP{n}" for n in range(40)], "id"),
        ("zip", [f"{n:05}" for n in range(40)], "category"),
        ("area", ["01234", "90210"] * 20, "category"),
        ("children", [0, 1, 2] * 20 + ["3+"], "category"),
        ("tenure", ["10+ years", "< 1 year", "3 years", "4 years"] * 5, "category"),
        ("wait", ["3 months", "2 years", "5 days"] * 5, "category"),
        ("remark", [f"Rang back {n} times" for n in range(50)], "text"),
        ("same", [8] * 5, "constant"),
        ("empty", [""] * 5, "constant"),
        ("ticked", ["Y", ""] * 5, "category"),
    ],
)
def test_kinds(name, cells, kind):
    table = one_column(cells, name)
    assert table.columns[name].kind == kind
    if kind in ("id", "category"):
        assert values(table)[name] == [str(cell) or None for cell in cells]


def test_categories_merge_spellings_and_keep_none_and_na():
    table = one_column(["Yes", "yes ", "YES", "Yes", "None", "NA", "NULL"])
    assert values(table)["x"] == ["Yes"] * 4 + ["None", "NA", None]
    assert fold(" Very  GOOD") == fold("very good")


def test_odd_cells_among_numbers_are_reported():
    table = one_column([*range(5, 45), "about 7"])
    assert (table.columns["x"].kind, table.columns["x"].missing) == ("number", 1)
    assert "“about 7”; the first is in row 41" in table.notes[0]


def test_sentinel_codes_are_pointed_out_and_can_be_marked_missing():
    cells = ["-9.0", 10, 25, 40, 70, 99999999]
    assert one_column(cells).columns["x"].suspected_codes == ("-9", "99999999")
    marked = one_column(cells, missing_codes={"x": ("-9", "99999999")})
    assert values(marked)["x"] == [None, 10, 25, 40, 70, None]
    for ordinary in ([-2, -1, 0, 1, 2, 3], [-1, 1], [60, 80, 98, 99, 99]):
        assert not one_column(ordinary).columns["x"].suspected_codes


@pytest.mark.parametrize(
    ("cells", "setting", "answer", "first"),
    [
        (["1,234", "5,678"], "decimal", ".", 1234),
        (["1,234", "5,678"], "decimal", ",", 1.234),
        (["03/04/2021", "05/06/2021"], "day_first", True, pd.Timestamp("2021-04-03")),
        (["03/04/2021", "05/06/2021"], "day_first", False, pd.Timestamp("2021-03-04")),
        (["03/04/2021", "13/01/2021", "01/13/2021"], "day_first", True, pd.Timestamp("2021-04-03")),
    ],
)
def test_ambiguity_names_the_column_and_its_setting(cells, setting, answer, first):
    with pytest.raises(SettingNeededError, match="column “x”") as caught:
        one_column(cells)
    assert caught.value.setting == setting
    assert one_column(cells, **{setting: answer}).frame["x"][0] == first


def test_other_columns_settle_a_doubtful_one():
    assert values(read("a;b\n1.234;0,5\n5.678;1,5\n"))["a"] == [1234, 5678]
    assert values(read("a,b\n1.234,1\n5.678,2\n"))["a"] == [1.234, 5.678]
    with pytest.raises(SettingNeededError):
        read("a;b\n1.234;1\n5.678;2\n")


@pytest.mark.parametrize("row", ["Legal,980", "Legal,980,45,7", "Legal,980,45,", "Total"])
def test_a_ragged_row_names_its_line(row):
    text = "Staff\n\n" + CLEAN.replace("Legal,980,45", row)
    with pytest.raises(SettingNeededError, match="Line 5 has") as caught:
        read(text)
    assert caught.value.setting == "ragged"
    padded, skipped = read(text, ragged="pad"), read(text, ragged="skip")
    assert (len(padded), len(skipped)) == (4, 3)
    assert "line 5" in padded.notes[1]
    assert "line 5" in skipped.notes[1]


def test_an_open_quote_does_not_swallow_rows():
    with pytest.raises(UserError, match="Line 3 opens a quotation mark"):
        read('a,b\n1,x\n2,"y\n3,z\n4,x\n')
    assert read('a,b\n1,x\n2,"y\nz"\n3,x\n').typed()["b"].tolist() == ["x", "y\nz", "x"]


def test_settings_override_what_is_found():
    assert len(read(FORMS["totals"], totals_row=False)) == 5
    assert len(read(CLEAN, header_line=0)) == 5
    assert list(read(FORMS["row of codes"], header_line=1).frame) == ["X1", "X2", "Y"]
    assert values(read(CLEAN, kinds={"age": "category"}))["age"] == ["31", "45", "28", "52"]


def test_settings_round_trip_through_toml():
    found = read(FORMS["tabs"], kinds={"age": "id"}, missing_codes={"pay": ("-9",)}).found
    assert (
        ReadSettings(**tomllib.loads(tomli_w.dumps(found.model_dump(exclude_none=True)))) == found
    )


def test_workbook_sheets_and_cell_types():
    day = dt.datetime(2021, 3, 4)
    small = [["on", "rate", "typed"], [day, 1.234, "0,5"], [day.replace(day=5), 5.678, "1,5"]]
    source = workbook(Staff=ROWS, Small=small)
    table = read(source, sheet="small")
    assert table.sheets == ("Staff", "Small")
    assert table.frame.iloc[0].tolist() == [day, 1.234, 0.5]
    assert read(FORMS["untidy workbook"]).found.header_line == 4
    with pytest.raises(SettingNeededError, match="“Staff” and “Small”"):
        read(source, sheet="Other")


def test_a_file_to_score_takes_the_training_names_and_kinds():
    expected = {"Grade": "category", "Pay": "number", "Debt": "number"}
    table = read(" GRADE ;pay;debt;seen\n1.0;12,5;;03/04/2021\n", expected)
    assert values(table) == {"Grade": ["1"], "Pay": [12.5], "Debt": [None], "seen": ["03/04/2021"]}
    assert {name: table.columns[name].kind for name in expected} == expected
    assert list(table.typed()) == [" GRADE ", "pay", "debt", "seen"]
    assert table.typed().iloc[0].tolist() == ["1.0", "12,5", "", "03/04/2021"]
    with pytest.raises(UserError, match="“Pay” should hold numbers"):
        read("Pay,age\nhigh,30\nlow,41\nhigh,35\n", expected)


def test_labels_levels_and_columns_follow_the_users_spelling():
    table = read("Left,Grade\nYes,10.0\nNo,2.0\nNo,\nYes,1.5\n")
    assert list(table.labels("Grade").cat.categories) == ["1.5", "2", "10"]
    assert (table.level("Left", "yes"), table.level("Grade", "2.0")) == ("Yes", "2")
    assert table.column(" left") == "Left"
    with pytest.raises(UserError, match="“No” and “Yes”"):
        table.level("Left", "maybe")
    with pytest.raises(UserError, match="nearest: “Grade”"):
        table.column("grad")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"", "empty"),
        (b"a,b,c\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a table"),
        (b"<html><table></table></html>", "not a plain table"),
        (FORMS["workbook"][:900], "damaged"),
        (workbook(Blank=[]), "empty"),
        (b"a," * 3000 + b"a\n" + b"1," * 3000 + b"1\n", "2,500 columns"),
        (b"1\n" * 3_001_000, "3,000,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(source, message):
    with pytest.raises(UserError, match=message):
        read(source)


def test_size_limits(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="cannot be opened"):
        read_path(tmp_path / "absent.csv")
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(UserError, match="600 MB"):
        read_path(tmp_path / "big.csv")
    wide = io.BytesIO()
    with zipfile.ZipFile(wide, "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", '<dimension ref="A1:XFD1048576"/>')
    with pytest.raises(UserError, match="stray rows"):
        read(wide.getvalue())
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(UserError, match="unpacks"):
        read(FORMS["workbook"])


def test_a_workbook_gives_percentages_and_padded_ids_as_it_shows_them():
    book = openpyxl.Workbook()
    book.active.append([None, "loan", "rate", "pay"])
    for number, rate in enumerate([0.135, 0.07, 1], 41):
        book.active.append([None, number, rate, number * 10])
        for cell, code in zip(
            book.active[book.active.max_row][1:], ["00000", "0.0%", '0" %"'], strict=True
        ):
            cell.number_format = code
    book.save(saved := io.BytesIO())
    as_text = read("loan,rate,pay\n00041,13.5%,410\n00042,7%,420\n00043,100%,430\n")
    assert values(read(saved.getvalue())) == values(as_text)
    assert values(as_text)["rate"] == [13.5, 7, 100]


def test_letters_in_an_older_encoding_are_shown_for_checking():
    source = CLEAN.replace("Sales", "Société générale à Genève").encode("cp1252")
    assert "gives “Société générale à Genève”" in read(source).notes[0]
    assert not read(source, encoding="cp1252").notes


def test_a_wrong_encoding_is_named_wherever_it_fails():
    source = (CLEAN + BODY * 40_000).encode() + b"Z\xfcrich,1,2\n"
    for encoding in ("utf-8", "ascii"):
        with pytest.raises(SettingNeededError, match=encoding):
            read(source, encoding=encoding)


def test_a_firm_called_total_and_a_rating_of_average_are_cases():
    assert len(read(CLEAN.replace("Legal,980", "Total Energies,980"))) == 4
    assert len(read(CLEAN.replace("Legal", "Average"))) == 4


def test_one_slip_does_not_settle_a_column():
    amounts = [f"{number:,}" for number in range(20_037, 99_999, 1_001)] + ["12,5"]
    with pytest.raises(SettingNeededError, match=r"could be 20037 or 20\.037"):
        one_column(amounts)
    table = one_column(amounts, decimal=".")
    assert table.frame["x"].iloc[[0, -1]].tolist() == [20_037, 12.5]
    assert "1 cell such as “12,5”" in table.notes[0]
    months = [f"{month:02}/01/{year}" for year in (2020, 2021) for month in range(1, 13)]
    dates = one_column([*months, "13/01/2021"], day_first=False).frame["x"]
    assert dates[2] == pd.Timestamp("2020-03-01")


def test_births_are_in_the_past_and_stand_in_dates_are_pointed_out():
    born = one_column(["25/03/45", "25/03/05"], "dob").frame["dob"]
    assert born.dt.year.tolist() == [1945, 2005]
    cells = ["2021-03-25", "9999-12-31", "2022-01-05"]
    assert one_column(cells).columns["x"].suspected_codes == ("9999-12-31",)
    assert one_column(cells, missing_codes={"x": ("9999-12-31",)}).columns["x"].missing == 1


def test_euro_amounts_saved_by_excel_are_numbers():
    rows = "".join(f"Vertrieb;{2000 + n},50 €;{20 + n % 40};ja\n" for n in range(500))
    table = read(f"Abteilung;Gehalt;Alter;Weg\n{rows}".encode("cp1252"))
    assert table.frame["Gehalt"][0] == 2000.5


def test_years_under_a_merged_name_join_it():
    table = read(f"team,pay,\n,2020,2021\n{BODY}")
    assert (list(table.frame), len(table)) == (["team", "pay 2020", "pay 2021"], 4)


def test_merged_cells_and_mixed_formats_are_read_as_shown():
    book = openpyxl.Workbook()
    for row in [("team", "rate"), ("Sales", 0.135), (None, 12.5), ("Legal", 9), (None, 0.5)]:
        book.active.append(row)
    book.active["B2"].number_format = "0.0%"
    book.active.merge_cells("A2:A3")
    book.save(saved := io.BytesIO())
    found = values(read(saved.getvalue()))
    assert found == {"team": ["Sales", "Sales", "Legal", None], "rate": [13.5, 12.5, 9, 0.5]}

"""Random tables, written in random dialects, read back the same."""

import csv
import datetime as dt
import io
import random

import pandas as pd
import pytest

from risklift.core.data.reading.read import read_table


def random_table(rng):
    rows = range(rng.randint(25, 300))
    start = dt.datetime(2015, 1, 1)
    columns = {
        "Loan ID": [f"{number:08}" for number in rng.sample(range(10**6), len(rows))],
        "Balance": [round(rng.uniform(-5e3, 5e6), 2) for _ in rows],
        "Rate": [rng.choice([None, round(rng.uniform(0, 30), 2), 12.5]) for _ in rows],
        "Opened": [start + dt.timedelta(rng.randrange(3000)) for _ in rows],
        "Purpose": [rng.choice(["Car", "Home, garden", 'A "gift"', "None", "a;b"]) for _ in rows],
        "Bad": [rng.randrange(2) for _ in rows],
    }
    return {name: columns[name] for name in rng.sample(list(columns), len(columns))}


def written(table, rng):
    marks = str.maketrans(",.", rng.choice([",.", ".,", " ,", "'."]))
    grouping, currency = rng.choice(["", ","]), rng.choice(["", "$"])
    date_format = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y"])
    writers = {
        "Balance": lambda value: currency + f"{value:{grouping}.2f}".translate(marks),
        "Rate": lambda value: f"{value}%".translate(marks) if value is not None else missing,
        "Opened": lambda value: value.strftime(date_format),
    }
    missing = rng.choice(["", "?", "N/A", "NULL"])
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=rng.choice(",;\t| "),
        lineterminator=rng.choice(["\n", "\r\n", "\r"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    if writer.dialect.delimiter == " ":
        missing = "?"  # a run of spaces cannot show a blank
    writer.writerows(rng.choice([[], [["Loan book"], []], [[f"V{n}" for n in range(6)]]]))
    writer.writerow(table)
    cells = [[writers.get(name, str)(value) for value in table[name]] for name in table]
    for row in zip(*cells, strict=True):
        writer.writerows([row, []] if rng.random() < 0.01 else [row])
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])), cells


@pytest.mark.parametrize("seed", range(60))
def test_random_dialects(seed):
    rng = random.Random(seed)
    truth = random_table(rng)
    source, cells = written(truth, rng)
    table = read_table(source, "random.csv")
    assert list(table.frame) == list(truth)
    for name, column in table.frame.items():
        assert [None if pd.isna(value) else value for value in column] == truth[name]
    assert table.typed().T.to_numpy().tolist() == cells


def test_a_long_column_of_different_values():
    amounts = [number / 8 for number in range(1, 30_001)]
    text = "amount;ref\n" + "".join(f"{a};R{a * 8:.0f}\n".replace(".", ",") for a in amounts)
    table = read_table(text.encode(), "long.csv")
    assert table.frame["amount"].tolist() == amounts
    assert (table.columns["ref"].kind, table.columns["ref"].distinct) == ("id", 30_000)

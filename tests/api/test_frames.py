"""A DataFrame keeps its dtypes, and gives what its file gives."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import risklift
from risklift.core.data.samples import FOLDER, SAMPLES
from tests.examples import loans

pytestmark = pytest.mark.filterwarnings("ignore::risklift.RiskliftWarning")
ROWS = 60


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_sample_reads_alike_from_its_file_and_from_frames(sample):
    from_file = risklift.read(FOLDER / sample.file)
    raw = pd.read_csv(
        FOLDER / sample.file, keep_default_na=False, na_values=[""], dtype={"bank_code": str}
    )
    for frame in (
        raw,
        raw.convert_dtypes(),
        raw.convert_dtypes(dtype_backend="pyarrow"),
        from_file,
    ):
        pd.testing.assert_frame_equal(risklift.read(frame), from_file, check_exact=True)


def test_text_with_units_is_read_as_its_file_is(public_file):
    path = public_file("lending_club_2007_2011_16col.csv")
    pd.testing.assert_frame_equal(risklift.read(pd.read_csv(path)), risklift.read(path))


def test_floats_arrive_exactly():
    random = np.random.default_rng(0)
    values = random.normal(size=5000) * 10.0 ** random.integers(-30, 30, 5000)
    frame = pd.DataFrame({"wide": values, "thousandths": random.integers(1000, 9999, 5000) / 1000})
    pd.testing.assert_frame_equal(risklift.read(frame), frame, check_exact=True)


def test_each_dtype_settles_its_kind():
    steps = np.arange(ROWS) % 7
    days = pd.Timestamp("2020-03-04") + pd.to_timedelta(steps, "D")
    frame = pd.DataFrame(
        {
            "coded": pd.Categorical(steps),
            "digits": steps.astype(str),
            "flag": pd.array(np.where(steps == 0, None, steps > 3), dtype="boolean"),
            "count": pd.array(np.where(steps == 0, None, steps), dtype="Int64"),
            "money": [Decimal(step) / 4 for step in steps.tolist()],
            "small": (steps / 10).astype("float32"),
            "sparse": pd.arrays.SparseArray(steps, fill_value=0),
            "day": days,
            "zoned": days.tz_localize("Asia/Tokyo"),
            "plain date": days.date,
            "month": (days + pd.to_timedelta(steps * 40, "D")).to_period("M"),
            "wait": pd.to_timedelta(steps * 12, "h"),
            "lists": [[step] for step in steps.tolist()],
            "loan_id": np.arange(ROWS) + 500,
            7: steps * 1.5,
        }
    )
    before, found = frame.copy(), risklift.read(frame)
    kinds = risklift.inspect(frame).groupby("kind").groups
    assert {kind: list(names) for kind, names in kinds.items()} == {
        "category": ["coded", "digits", "flag", "lists"],
        "number": ["count", "money", "small", "sparse", "wait", "7"],
        "date": ["day", "zoned", "plain date", "month"],
        "id": ["loan_id"],
    }
    assert found.iloc[1].to_dict() | {"lists": None} == {
        "coded": "1",
        "digits": "1",
        "flag": "False",
        "count": 1,
        "money": 0.25,
        "small": 0.1,
        **dict.fromkeys(["day", "zoned", "plain date"], pd.Timestamp("2020-03-05")),
        "sparse": 1,
        "month": pd.Timestamp("2020-04-01"),
        "wait": 0.5,
        "lists": None,
        "loan_id": "501",
        "7": 1.5,
    }
    assert found[["flag", "count"]].iloc[0].isna().all()
    assert any("“digits” holds numbers as text" in text for text in found.attrs["notes"])
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("levels", [["loan_id"], ["loan_id", "noise"], ["noise", "loan_id"]])
def test_a_key_in_the_index_keeps_a_persons_rows_together(levels):
    people = loans(150)
    frame = pd.concat(
        [people.assign(debt=people["debt"] + k, income=k, noise=-k) for k in range(4)]
    )
    held_out = risklift.train(frame.set_index(levels), "bad", event=1, model="tree").held_out
    assert (held_out.groupby("loan_id")["fold"].nunique() == 1).all()


@pytest.mark.parametrize(
    ("values", "dtype", "first"),
    [
        ([Decimal("1.5"), None, Decimal(2)], pd.ArrowDtype(pa.decimal128(8, 2)), 1.5),
        ([1.25, None, 2], object, 1.25),
        ([[1], None, [2, 3]], pd.ArrowDtype(pa.list_(pa.int64())), "[1]"),
        ([b"\xff\x01", None, b"a"], object, "ff01"),
        ([b"\xff\x01", None, b"a"], pd.ArrowDtype(pa.binary()), "ff01"),
        ([10**25, None, 1], object, str(10**25)),
        (["a\udcff", None, "b"], object, "a?"),
    ],
)
def test_unusual_cells_are_read(values, dtype, first):
    found = risklift.read(pd.DataFrame({"x": pd.Series(values, dtype=dtype)}))["x"]
    assert (found[0], found.isna().tolist()) == (first, [False, True, False])


def test_an_arrow_table_serves_as_a_frame():
    pd.testing.assert_frame_equal(risklift.read(pa.table(loans(50))), risklift.read(loans(50)))


@pytest.mark.parametrize(
    ("data", "error", "said"),
    [
        (pd.DataFrame(), risklift.UserError, "empty"),
        (pd.DataFrame({("a", "b"): [1]}), risklift.UserError, "levels"),
        (np.zeros((3, 3)), TypeError, "DataFrame or a path"),
        (pd.Series([1]), TypeError, "DataFrame or a path"),
    ],
)
def test_what_is_no_table_is_refused(data, error, said):
    with pytest.raises(error, match=said):
        risklift.read(data)

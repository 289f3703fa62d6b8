"""Dates in their usual spellings, with or without a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .readings import Readings

SERIAL_DAY = r"^[1-5]\d{4}(\.\d+)?$"  # a spreadsheet's count of days, from 1927 to 2064
# Loose, and only to spare other columns the trial of every format.
DATE_LIKE = r"(?i)^\d{5}|\d[-/., ]+\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_SERIAL_ZERO = np.datetime64("1899-12-30", "us")
_ISO = r"^\d{4}-\d\d-\d\d"
_DAY_AND_TIME = (
    r"(?i)^(?P<day>.+?)"
    r"(?:,?[T ](?P<time>\d\d?:\d\d(?::\d\d)?)(?:\.\d+)? ?(?P<half>[AP]M)?)?$"
)
# Written with spaces, which stand for any of / - . and the comma.
_CLEAR_DAYS = (
    *("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%b %d %y"),
    *("%b %Y", "%B %Y", "%b %y", "%Y %b", "%Y %m", "%m %Y", "%d%b%Y"),
)
_DAY_FIRST = ("%d %m %Y", "%d %m %y")
_MONTH_FIRST = ("%m %d %Y", "%m %d %y")
_TIMES = ("%H:%M:%S", "%H:%M", "%I:%M:%S%p", "%I:%M%p")
_LAST_SHORT_YEAR = 2049  # so that a birth in "65" is in 1965
_UNIT = "datetime64[us]"


def parse_dates(texts: pa.Array) -> Readings:
    """Read trimmed texts with the day first and with the month first."""
    is_iso = pc.match_substring_regex(texts, _ISO)
    known = _parsed(pc.if_else(is_iso, texts, None), ["ISO8601"])
    is_serial = pc.match_substring_regex(texts, SERIAL_DAY).fill_null(False)
    seconds = np.round(texts.filter(is_serial).cast(pa.float64()).to_numpy() * 86_400)
    known[np.asarray(is_serial)] = _SERIAL_ZERO + seconds.astype("m8[s]")
    rest = pc.if_else(np.isnat(known), texts, None)
    if rest.null_count == len(rest):
        return Readings(known, known)

    days, times, halves = pc.extract_regex(rest, _DAY_AND_TIME).flatten()
    clock = _parsed(pc.binary_join_element_wise(times, halves, ""), _TIMES)
    time_of_day = np.where(np.isnat(clock), np.timedelta64(0, "us"), clock - clock.astype("M8[D]"))
    days = days.dictionary_encode()
    spaced = days.dictionary
    for pattern, replacement in (
        (r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3"),
        (r"(\d)(st|nd|rd|th)\b", r"\1"),
        (r"(?i)\bsept\b", "Sep"),
        (r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", ""),
        (r"[-/., ]+", " "),
    ):
        spaced = pc.replace_substring_regex(spaced, pattern, replacement)

    clear = _parsed(spaced, _CLEAR_DAYS)
    unclear = pc.if_else(np.isnat(clear), spaced, None)

    def read(formats: Sequence[str]) -> NDArray[Any]:
        parsed = pa.array(np.fmin(clear, _parsed(unclear, formats))).take(days.indices)
        return np.where(np.isnat(known), parsed.to_numpy(zero_copy_only=False) + time_of_day, known)

    # Those who write 01.04.2019, with points, put the day first.
    is_dotted = pc.all(pc.match_substring_regex(rest[:100], r"^\d\d?\.\d\d?\.\d\d")).as_py()
    return Readings(read(_DAY_FIRST), read(_MONTH_FIRST), "usual" if is_dotted else None)


def _parsed(texts: pa.Array, formats: Sequence[str]) -> NDArray[Any]:
    """Each text in the first format that fits it. Times with a zone are turned into UTC."""
    values = np.full(len(texts), "NaT", dtype=_UNIT)
    unread = np.flatnonzero(pc.not_equal(texts, "").fill_null(False))
    for form in formats:
        if not len(unread):
            break
        stamps = pd.to_datetime(
            texts.take(unread).to_pandas(), format=form, errors="coerce", utc=True, cache=False
        ).dt.tz_localize(None)
        if "%y" in form:
            stamps = stamps.mask(
                stamps.dt.year > _LAST_SHORT_YEAR, stamps - pd.DateOffset(years=100)
            )
        values[unread] = stamps.where(stamps.dt.year >= 1800).to_numpy(_UNIT)
        unread = unread[np.isnat(values[unread])]
    return values

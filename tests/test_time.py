from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import streamclust as sc
from streamclust.stream.times import parse_times

instants = st.datetimes(datetime(1975, 1, 1), datetime(2026, 1, 1)).map(lambda t: t.replace(microsecond=0))
zones = st.sampled_from(["UTC", "Europe/Paris", "America/Sao_Paulo", "Asia/Kathmandu", "Australia/Lord_Howe"])
ORDINALS = {
    "1d": lambda day: day.toordinal(),
    "1w": lambda day: (day.toordinal() - 1) // 7,
    "1mo": lambda day: 12 * day.year + day.month,
    "1q": lambda day: 4 * day.year + (day.month - 1) // 3,
    "10y": lambda day: day.year // 10,
}


def stream_at(times, **settings):
    return sc.Stream(["text"] * len(times), times, **settings)


@given(st.lists(instants, min_size=1, max_size=4), zones, st.sampled_from(list(ORDINALS)))
def test_windows_follow_the_local_calendar(times, zone, width):
    times = [time.replace(tzinfo=UTC) for time in times]
    expected = np.array([ORDINALS[width](time.astimezone(ZoneInfo(zone))) for time in times])
    stream = stream_at(times, window=width, timezone=zone)
    assert (stream.window_index == expected - expected.min()).all()
    assert (stream.windows.starts(stream.window_index) <= stream.times).all()


LAYOUTS = ["%Y-%m-%dT%H:%M:%SZ", "%Y/%m/%d %H:%M:%S", "%d/%m/%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p"]
LAYOUTS += [
    "%d.%m.%Y %H:%M:%S",
    "%a %b %d %H:%M:%S +0000 %Y",
    "%a, %d %b %Y %H:%M:%S GMT",
    "%d-%b-%Y %H:%M:%S",
]
LAYOUTS += ["%B %d, %Y %H:%M:%S", "%d/%m/%y %H:%M:%S", "%m-%d-%y %H:%M:%S", "%Y%m%dT%H%M%SZ"]


@given(st.lists(instants, min_size=1, max_size=5), st.sampled_from(LAYOUTS))
def test_written_dates_come_back(times, layout):
    times = [*times, datetime(2021, 3, 25, 13)]
    assert parse_times([time.strftime(layout) for time in times]).tz_convert(None).tolist() == times


@pytest.mark.parametrize(
    "times",
    [
        [date(2021, 1, 15), date(2021, 3, 1)],
        np.array(["2021-01-15", "2021-03-01"], "M8[D]"),
        [np.datetime64("2021-01-31T23:59:59.999999999"), pd.Timestamp("2021-03-01")],
        pd.period_range("2021-01", periods=3, freq="M")[::2],
        pd.Series(["2021-01", "2021-03"], [7, 3], "category"),
        pd.Series(pd.to_datetime(["2021-01-15", "2021-03-01"])).astype("timestamp[ms][pyarrow]"),
        ["Jan 2021", "March 2021"],
        [20210115, 20210301],
        [1610668800, 1614556800],
    ],
)
def test_february_is_an_empty_window(times):
    stream = stream_at(times, window="1mo")
    assert stream.window_index.tolist() == [0, 2] and stream.n_windows == 3


@pytest.mark.parametrize("stray", ["1970-01-01", "9999-12-31", "0001-01-01"])
@pytest.mark.parametrize("window", ["auto", "1d", "30min"])
def test_one_stray_date(wire, stray, window):
    with pytest.warns(sc.StreamWarning, match=rf"{stray}.*a window of \w+"):
        stream = stream_at([*map(str, wire.times), stray], window=window)
    assert stream.window_index[-1] == -1
    assert stream.n_windows == stream_at(wire.times, window=window).n_windows


def test_windows_far_too_narrow():
    times = pd.date_range("2021-01-01", "2021-12-31", periods=50)
    with pytest.warns(sc.StreamWarning, match="nearly all empty: a window of 1mo"):
        stream = sc.Stream(sc.newswire(50).texts, times, window="30min")
    assert len(sc.CBTC(3).fit(stream).timeline_) == 50
    with pytest.raises(sc.InputError, match=r"limit of 1,000,000.*1mo"):
        stream_at(times, window="1s")


@pytest.mark.parametrize(
    ("times", "settings", "message"),
    [
        (["03/04/2021", "05/06/2021"], {}, "dayfirst"),
        (["25/04/2021", "04/26/2021"], {}, "mix"),
        (["soon", "today"], {}, "not dates"),
        (["2021-01-01"], {"timezone": "Mars/Olympus"}, "timezone"),
        (["2021-01-01"], {"window": 3}, "1d"),
        ([1, 2], {"window": "1d"}, "number"),
        ([1, 2], {"window": 0}, "positive"),
    ],
)
def test_unusable_times(times, settings, message):
    with pytest.raises(sc.InputError, match=message):
        stream_at(times, **settings)


def test_texts_and_times_mismatched_or_swapped(wire):
    with pytest.raises(sc.InputError, match="600 documents but 599 times"):
        sc.Stream(wire.texts, wire.times[1:])
    for times in (wire.times, list(map(str, wire.times)), wire.window_index):
        with pytest.raises(sc.InputError, match="swapped"):
            sc.Stream(times, wire.texts)

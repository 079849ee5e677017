import csv
import gzip
import io
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import streamclust as sc
from streamclust.reading import decoding

EXPORTS = Path(__file__).parent / "exports"
TEXTS = ['Café shut, says "the owner"', "Rain; then\nsun — €5 umbrellas", "=1+1 isn’t news"]
TABLE = pd.DataFrame(
    {
        "id": ["007", "123456789012345678", "9"],
        "date": ["2021-03-04", "2021-03-25", "2021-04-01"],
        "text": TEXTS,
    }
)


def as_bytes(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


CLEAN = TABLE.to_csv(index=False)
FORMS = {
    "clean": CLEAN.encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "semicolons": TABLE.to_csv(index=False, sep=";").encode(),
    "tabs in utf-16": TABLE.to_csv(index=False, sep="\t").encode("utf-16"),
    "bom": CLEAN.encode("utf-8-sig"),
    "windows": TABLE.to_csv(index=False, lineterminator="\r\n").encode("cp1252"),
    "title and blank rows": f"Export of 2021-05-01,,\n\n{CLEAN}\n,,\n".encode(),
    "separator hint": ("sep=;\n" + TABLE.to_csv(index=False, sep=";")).encode(),
    "capitals": TABLE.rename(columns=str.upper).to_csv(index=False).encode(),
    "pandas index": TABLE.to_csv().encode(),
    "day first": TABLE.assign(date=["04/03/2021", "25/03/2021", "01/04/2021"]).to_csv(index=False).encode(),
    "epoch": TABLE.assign(date=[1614816000, 1616630400, 1617235200]).to_csv(index=False).encode(),
    "excel numbers": TABLE.assign(date=[44259, 44280, 44287]).to_csv(index=False).encode(),
    "json lines": TABLE.to_json(orient="records", lines=True).encode(),
    "json": TABLE.to_json(orient="records", indent=1).encode(),
    "json by column": TABLE.to_json().encode(),
    "parquet": as_bytes(TABLE.to_parquet),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same(form, tmp_path):
    (tmp_path / "export").write_bytes(FORMS[form])
    stream = sc.read(tmp_path / "export")
    assert stream.texts == TEXTS and stream.ids.tolist() == TABLE.id.tolist()
    assert stream.times.strftime("%Y-%m-%d").tolist() == TABLE.date.tolist()


cells = st.text(st.sampled_from(list("ab é😀中,;\t|\"\n'")), max_size=12).map(lambda text: f"x{text}")


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_whatever_csv_writes_comes_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows([("text", "other"), *rows])
    assert list(sc.read(path).table.itertuples(index=False, name=None)) == rows


def test_a_workbook_says_which_sheet(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as writer:
        pd.DataFrame({"text": ["A cover page"]}).to_excel(writer, sheet_name="Cover", index=False)
        TABLE[:2].assign(date=pd.to_datetime(TABLE.date)).to_excel(writer, sheet_name="Posts", startrow=2)
    with pytest.warns(sc.StreamWarning, match="sheet 'Posts'"):
        stream = sc.read(tmp_path / "book.xlsx")
    assert stream.texts == TEXTS[:2] and stream.times.day.tolist() == [4, 25] and stream.ids[0] == "007"
    assert sc.read(tmp_path / "book.xlsx", sheet="Cover").texts == ["A cover page"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"text,date\n", "no rows"),
        (b"date,text,by\n2021-01-01,Rain,desk\n2021-01-02,Sn", "Line 3"),
        (b'date,text\n2021-01-01,Rain\n2021-01-02,"Snow and', "Line 3"),
        (b'date,text\n2021-01-01,"A "fine" day"\n2021-01-02,Snow', "Line 2"),
        (b"date,text\n2021-01-01,Rain\n2021-01-02,Snow, then sun\n2021-01-03,Fog", "Line 3"),
        (b'{"text": "Rain"}\n{"text": "Sn', "Line 2"),
        (gzip.compress(CLEAN.encode())[:-12], "Cannot read"),
        (b"PAR1 and no more", "damaged"),
        (b"PK\x03\x04 and no more", "not a workbook"),
        (b"PK\x03\x04" + (EXPORTS / "zipped_csv.zip").read_bytes()[40:], "archive"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not"),
        (b"date,text\n03/04/2021,Rain\n05/06/2021,Snow", "--day-first"),
        (b"question,answer\nIs it raining there,It is raining here", "'question', 'answer'"),
    ],
)
def test_broken_files_are_named(content, message, tmp_path):
    (tmp_path / "export").write_bytes(content)
    with pytest.raises(sc.InputError, match=message):
        sc.read(tmp_path / "export")


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (
            "text\nRain, then sun\nSnow, then fog\nHail, briefly\n",
            ["Rain, then sun", "Snow, then fog", "Hail, briefly"],
        ),
        ('text\nRain\n""\nSnow\n', ["Rain", "", "Snow"]),
        (
            "It rained all day here\nThen it snowed at night\n",
            ["It rained all day here", "Then it snowed at night"],
        ),
        (
            "2021-01-01,It rained all day\n2021-01-02,Then it snowed\n",
            ["It rained all day", "Then it snowed"],
        ),
        ("text,date\nRain,2021-01-01\n,2021-01-02\nSnow,\n", ["Rain", "", "Snow"]),
    ],
)
def test_no_row_is_lost(content, texts, tmp_path):
    (tmp_path / "export").write_text(content)
    assert sc.read(tmp_path / "export").texts == texts


def test_several_files_a_pattern_a_folder_and_standard_input(tmp_path, monkeypatch):
    TABLE[:2].to_csv(tmp_path / "day2.csv", index=False)
    TABLE[2:].rename(columns=str.title).to_json(tmp_path / "day3.jsonl", orient="records", lines=True)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FORMS["gzip"])))
    for source in (sorted(tmp_path.iterdir()), tmp_path / "day*", tmp_path, "-", TABLE):
        assert sc.read(source).texts == TEXTS


def test_a_folder_of_dated_notes(tmp_path):
    for day, text in zip(TABLE.date, TEXTS, strict=True):
        (tmp_path / f"{day}-minutes.txt").write_text(text, encoding="utf-8")
    stream = sc.read(tmp_path)
    assert stream.texts == TEXTS and stream.times.day.tolist() == [4, 25, 1]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_past_the_size_limit(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(decoding, "MAX_BYTES", 1000)
    (tmp_path / "large").write_bytes(pack(b"text\n" + b"rain\n" * 1000))
    with pytest.raises(sc.InputError, match="limit of 1,000 bytes"):
        sc.read(tmp_path / "large")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r\r\n"])
def test_a_carriage_return_in_an_unquoted_cell_is_text(tmp_path, ending):
    lines = ["text,year", "Snow\rthen rain,2020", '"Sun,\r\rthen fog",2021', "Hail\r,2022", ""]
    (tmp_path / "posts.csv").write_bytes(ending.join(lines).encode())
    assert sc.read(tmp_path / "posts.csv").texts == ["Snow\rthen rain", "Sun,\r\rthen fog", "Hail\r"]

"""Small invented files in the shapes of real exports. Each has 24 documents."""

from pathlib import Path

import pandas as pd
import pytest

import streamclust as sc
from streamclust.core.messages import held_notes

EXPORTS = Path(__file__).parent / "exports"
FIRST, AFTERNOON, MIDNIGHT = "The timetable and the deck need", "2021-03-12 15:04", "2021-03-12"
RUSSIAN = "Нам нужны паром, причал и гавань"

# The text columns, the first time, and part of a note that must be given.
READ = {
    "cell_like_a_header.csv": (["Article Title"], 2010, ""),
    "kind_comment.csv": (["selftext"], AFTERNOON, ""),
    "wos_tab.txt": (["TI", "AB"], 2010, ""),
    "wos_plain.txt": (["TI", "AB"], 2010, ""),
    "scopus.ris": (["TI", "AB"], 2010, ""),
    "ytdlp.info.json": (["text"], AFTERNOON, ""),
    "twarc_pages.jsonl": (["text"], AFTERNOON, ""),
    "telegram_account.json": (["text"], AFTERNOON, "'date_unixtime'"),
    "slack_export": (["text"], AFTERNOON, "'channels.json', 'users.json'"),
    "qualtrics.csv": (["Q1"], AFTERNOON, "2 rows under the header"),
    "total_row.csv": (["text"], AFTERNOON, "1 row of totals"),
    "list.mbox": (["subject", "body"], AFTERNOON, ""),
    "tweets.js": (["tweet.full_text"], AFTERNOON, ""),
    "reddit_comments.zst": (["body"], AFTERNOON, ""),
    "zipped_csv.zip": (["text"], AFTERNOON, ""),
    "list_column.parquet": (["text"], AFTERNOON, ""),
    "hive": (["text"], MIDNIGHT, ""),
    "jira.csv": (["Summary", "Description"], AFTERNOON, "not from 'Updated'"),
    "twitter_v1_truncated.jsonl": (["text"], AFTERNOON, "'extended_tweet.full_text'"),
    "one_bad_byte.csv": (["text"], AFTERNOON, "line 9"),
    "cp1251.csv": (["Текст"], MIDNIGHT, "1251"),
    "messenger_russian.json": (["content"], AFTERNOON, ""),
    "compact_minutes.csv": (["text"], AFTERNOON, ""),
    "short_year_first.csv": (["text"], MIDNIGHT, ""),
    "weekday_then_iso.csv": (["text"], AFTERNOON, ""),
    "spaced_offset.csv": (["text"], AFTERNOON, ""),
    "seconds_and_millis.csv": (["text"], AFTERNOON, ""),
    "german_months.csv": (["text"], AFTERNOON, ""),
    "forms_japanese.csv": (["ご意見"], "2021-03-12 06:04", ""),
    "bigkinds_dates.csv": (["본문"], MIDNIGHT, ""),
    "date_and_time.csv": (["tweet"], "2021-03-12 00:04", ""),
    "version_as_time.csv": (["review"], None, ""),
}
STARTS = dict.fromkeys(["one_bad_byte.csv", "cp1251.csv", "messenger_russian.json"], RUSSIAN) | {
    "forms_japanese.csv": "遅延の電車",
    "twitter_v1_truncated.jsonl": f"Here is a long note that I have been meaning to write. {FIRST}",
}


@pytest.mark.parametrize("name", READ)
def test_an_export_is_read_whole(name):
    columns, first_time, said = READ[name]
    with held_notes() as notes:
        stream = sc.read(EXPORTS / name)
    assert len(stream) == 24 and all(stream.texts) and stream.columns["text"] == columns
    assert stream.texts[0].startswith(STARTS.get(name, FIRST))
    assert said in " ".join(notes) if said else not notes
    if isinstance(first_time, str):
        assert stream.times[0].floor("s") == pd.Timestamp(first_time, tz="UTC")
        assert (stream.times - stream.times[0]).map(lambda gap: 0 <= gap.days < 25).all()
    else:
        assert (stream.times if first_time is None else stream.times[0]) == first_time


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("feed.rss", "RSS.*convert"),
        ("nexis.txt", "Nexis.*spreadsheet"),
        ("whatsapp_android.txt", "chat log.*convert"),
        ("two_lists.json", r"--records.*'train' \(14\), 'test' \(10\)"),
    ],
)
def test_an_export_is_refused_by_name(name, message):
    with pytest.raises(sc.InputError, match=message):
        sc.read(EXPORTS / name)


@pytest.mark.parametrize("name", ["wos_tab.txt", "wos_plain.txt", "scopus.ris"])
def test_a_bibliography_s_tags_can_be_named(name):
    stream = sc.read(EXPORTS / name, text="AB", time="PY")
    assert len(stream) == 24 and stream.times[0] == 2010 and not stream.texts[0].startswith(FIRST)


@pytest.mark.parametrize("encoding", [None, "utf-8"])
def test_one_bad_byte_in_a_long_file_marks_one_letter(tmp_path, encoding):
    data = (EXPORTS / "one_bad_byte.csv").read_bytes()
    (tmp_path / "long.csv").write_bytes(data + data.partition(b"\n")[2].replace(b"\xe9", b"") * 200)
    with pytest.warns(sc.StreamWarning, match="line 9"):
        texts = sc.read(tmp_path / "long.csv", encoding=encoding).texts
    assert texts[-24].startswith(RUSSIAN) and "".join(texts).count("\ufffd") == 1


def test_placeholders_and_emoji_codes_are_no_words():
    stream = sc.read(EXPORTS / "reddit_deleted.jsonl")
    placeholders = [text in ("[deleted]", "[removed]") for text in stream.texts]
    assert len(stream) == 120 and sum(placeholders) == 30
    assert (sc.StreamClustering(3).fit_predict(stream) == -1).tolist() == placeholders
    with held_notes():
        topics = sc.StreamClustering(3).fit(sc.read(EXPORTS / "slack_export")).topics_
    assert "smiling" not in topics.to_csv()


def test_the_command_carries_a_list_column_along(command, tmp_path):
    assert command("cluster", EXPORTS / "list_column.parquet", "-o", tmp_path / "out")[0] == 0
    assert pd.read_csv(tmp_path / "out/documents.csv")["tags"].tolist() == ["['a', 'b']"] * 24


def test_the_command_takes_and_remembers_the_reading_options(command, tmp_path):
    out, later = tmp_path / "out", tmp_path / "later.json"
    assert command("cluster", EXPORTS / "two_lists.json", "--records", "*", "-o", out)[0] == 0
    later.write_text(
        '{"train": [{"text": "The ferry is late again"}], "test": [{"text": "Cider is for sale"}]}'
    )
    assert command("update", out, later)[0] == 0
    assert pd.read_csv(out / "documents.csv")["list"].value_counts().to_dict() == {"train": 15, "test": 11}

    rows = [f'21-03-{day},09:30,"The "late" ferry left pier {day}"\n' for day in range(10, 20)]
    (tmp_path / "scraped.csv").write_text("".join(["on,at,text\n", *rows]))
    options = ["--repair", "--year-first", "--time", "on", "--time", "at", "-o", tmp_path / "scraped"]
    assert command("cluster", tmp_path / "scraped.csv", *options)[0] == 0
    assert str(sc.load(tmp_path / "scraped").windows_.starts([0])[0]).startswith("2021-03-10")

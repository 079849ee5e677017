"Languages, boilerplate, and the rows that get no topic."

import subprocess
import sys
from itertools import combinations

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest

import streamclust as sc
from streamclust.text import words as splitting
from streamclust.text.corpus import prepare
from streamclust.text.terms import TermRules, choose_rules, count_terms

pytestmark = pytest.mark.filterwarnings("ignore::streamclust.core.messages.StreamWarning")
ADVERT = "Cheap watches, order today for a free report"


def words(*texts, **settings):
    return set(prepare(list(texts), **settings).words)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("Russian", "Война и Россия, но это не Москва", "война россия москва"),
        ("Italian", "La città e lo stato non sono della regione", "città stato regione"),
        ("French", "Cet été, l'état est dans la rue avec nous", "été état rue"),
        ("German", "Das Recht ist nicht auf der Straße, sagt @müller", "recht straße"),
        ("Spanish", "Las protestas y la protesta en las calles de la ciudad", "protesta calles ciudad"),
        ("Serbian", "Влада је саопштила да ће мост бити затворен", "влада саопштила мост затворен"),
        ("Slovene", "To je potnik, ki ga vlak in proga še vedno nima", "potnik vlak proga"),
        ("Swahili", "Serikali imesema kwamba mvua ni kubwa sana", "serikali imesema mvua kubwa"),
        ("Tamil", "இந்த மழை மற்றும் வெள்ளம்", "மழை வெள்ளம்"),
        ("Bengali", "এই বন্যা এবং বৃষ্টি থেকে মানুষ", "বন্যা বৃষ্টি মানুষ"),
        ("Urdu", "یہ حکومت کا فیصلہ نہیں ہے", "حکومت فیصلہ"),
        ("Thai", "รถไฟและสถานีของเรา", "รถไฟ สถานี"),
        ("Korean", "병원이 환자의 수술에서 병원 환자를 있습니다", "병원 환자 수술"),
        ("Turkish", "AŞI VE DOKTOR İÇİN aşı var", "aşı doktor"),
        ("Arabic", "القطار في المحطة والقطار", "القطار المحطة"),
        ("Greek", "Ο σεισμός ΕΙΝΑΙ ΣΕΙΣΜΟΣ και σεισμός", "σεισμός"),
        ("Persian", "کتاب\u200cها را در کتابخانه می\u200cکند", "کتاب\u200cها کتابخانه"),
        ("Chinese", "四川发生地震，我们已经出发 https://example.com/a消防员", "四川 发生 地震 出发 消防员"),
        ("Japanese", "東京都でワクチン接種が始まったと発表しました", "東京都 ワクチン 接種 発表"),
    ],
)
def test_a_language_is_named_and_loses_only_its_grammar(language, text, expected):
    corpus = prepare([text])
    assert (corpus.rules.language_name, set(corpus.words)) == (language, set(expected.split()))


def test_no_language_is_named_for_codes():
    assert choose_rules([f"zq{number} kx{number}" for number in range(30)]).language_name is None


def test_vietnamese_words_are_whole():
    texts = [
        f"{first} và {second}" for first, second in combinations(["bác sĩ", "y tế", "nhà ga", "tài xế"], 2)
    ]
    assert words(*texts) == {"bác sĩ", "y tế", "nhà ga", "tài xế"}


def test_function_words_are_learnt_without_a_list():
    wire = sc.newswire(400)
    rules = choose_rules(wire.texts, "latvian")
    assert {"the", "and"} <= set(rules.function_words) and "flood" not in rules.function_words
    assert "the" not in words(*wire.texts, language="lv")
    assert "the" in words(*wire.texts, language="lv", keep_words=["The"])


def test_english_with_a_few_foreign_names_loads_no_classifier_or_dictionary():
    program = """import sys, streamclust as sc
from streamclust.text.corpus import prepare
texts = [f"Talks in Zürich on the {topic} of Rio de Janeiro" for topic in range(50)]
prepare([*sc.newswire(300).texts, *texts, "It is the way to 北京 for all of us"])
assert not {"py3langid", "rjieba", "stopwordsiso"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("languages", "text", "stems"),
    [
        (("ru",), "Война и наводнение в Москве", "москв наводнен"),
        (("tr",), "AŞI İstanbul'da vapur", "aşi istanbul vapur"),
        (("ar",), "والقطار بالمحطة", "محط والقطار"),
        (("ko",), "병원이 환자를", "병원이 환자를"),
        (("fa",), "کتاب\u200cها كتابخانه", "کتاب کتابخ"),
        (("en",), "รถไฟและสถานี Bundes\xadtag 四川发生地震", "bund tag รถไฟและสถานี 发生 四川 地震"),
        (("ar", "ja"), "والقطار 東京都でワクチン", "والقطار ワクチン 東京都"),
        (("en",), "Your ticket arrived. Printer jam\n> Your ticket arrived.", "arriv jam printer ticket"),
    ],
)
def test_format_1_rules_make_the_stems_of_the_release(languages, text, stems):
    "The stems were made by version 0.1, whose rules had only these fields."
    rules = TermRules(languages, stock_quotes=("Your ticket arrived.",))
    assert count_terms([text], rules).stems.tolist() == stems.split()


def test_a_huge_text_is_counted_as_its_parts_are(monkeypatch):
    parts = sc.newswire(300).texts
    texts, rules = ["Ferry late", "\n".join(parts), "", " ".join(parts)], TermRules()
    whole = count_terms(texts, rules)
    monkeypatch.setattr(splitting, "_BLOCK", 6000)
    in_sections = count_terms(texts, rules)
    assert (whole.stems == in_sections.stems).all() and (whole.counts != in_sections.counts).nnz == 0


@pytest.mark.parametrize(
    "placeholder",
    ["[deleted]", "[removed]", "[ Removed by Reddit ]", "<Media omitted>", "[gelöscht]", "NULL"],
)
def test_a_placeholder_is_no_document(placeholder):
    corpus = prepare([placeholder, "My account was deleted", f"Ferry late\n{placeholder}", "Cc: harbour"])
    assert sorted(corpus.rows) == [1, 2, 3]
    assert set(corpus.words) == {"account", "deleted", "ferry", "late", "cc", "harbour"}


@pytest.fixture(scope="module")
def furnished():
    "News with agencies and a licence line, two titles with no common word, and a pasted advertisement."
    wire, random = sc.newswire(600), np.random.default_rng(0)
    agencies = random.choice(["(Harbour Post)", "(Daily Lantern)", "(Northern Courier)"], len(wire))
    texts = [
        f"IT {text} {agency}\n© 2020 Acme Press." for text, agency in zip(wire.texts, agencies, strict=True)
    ]
    return [*texts, "QIRA is a timeless debugger", "Zig rewrites lexer", *[ADVERT] * 200, *texts[:1] * 200]


@pytest.fixture(scope="module")
def model(furnished):
    return sc.StreamClustering(8, keep_words=["IT"]).fit(furnished)


def test_only_the_pasted_stranger_gets_no_topic(model):
    assert np.flatnonzero(model.labels_ < 0).tolist() == list(range(602, 802))
    assert (model.labels_[802:] == model.labels_[0]).all()
    assert model.topics_["size"].sum() == 802 and model.n_unlabelled_ == 200 and len(model.topics_) == 8


def test_later_batches_of_a_saved_model_are_read_as_the_first(model, furnished, tmp_path):
    model.save(tmp_path / "model")
    loaded = sc.load(tmp_path / "model")
    assert loaded.rules_ == model.rules_ and loaded.keep_words == ["IT"]
    later = [f"{text} (Evening Owl)\n© 2031 Acme Press." for text in sc.newswire(900).texts[-40:]]
    with pytest.warns(sc.StreamWarning, match="300 rows are copies of one text"):
        loaded.partial_fit([*later, *[ADVERT] * 300])
    assert (loaded.labels_[:40] >= 0).all() and (loaded.labels_[40:] == -1).all()
    assert "it" in loaded.vocabulary_ and not {"acme", "lantern", "owl"} & set(loaded.vocabulary_)


def test_dask_reads_and_sets_aside_the_same(model, furnished):
    order = np.random.default_rng(0).permutation(len(furnished))
    table = dd.from_pandas(pd.DataFrame({"text": np.array(furnished, object)[order]}), npartitions=4)
    spread = sc.StreamClustering(8, keep_words=["IT"]).fit(table)
    assert spread.rules_ == model.rules_ and (spread.vocabulary_ == model.vocabulary_).all()
    assert (spread.labels_.compute().to_numpy() == model.labels_[order]).all()


def test_a_repeated_export_loses_no_row():
    assert (sc.StreamClustering(8).fit([*sc.newswire(300).texts, ADVERT] * 12).labels_ >= 0).all()


def test_a_given_limit_on_rare_terms_is_obeyed(furnished):
    assert "qira" in words(*furnished) and "qira" not in words(*furnished, min_df=2)


def test_a_batch_of_nothing_but_a_pasted_stranger():
    model = sc.StreamClustering(8).fit([*sc.newswire(600).texts, ADVERT])
    assert (model.partial_fit([ADVERT] * 100).labels_ == -1).all()


@pytest.mark.parametrize("method", ["auto", "cbtc", "nmf"])
def test_the_command_keeps_words(command, furnished, tmp_path, method):
    pd.DataFrame({"text": [f"WHO {text}" for text in furnished[:100]] + furnished[100:300]}).to_csv(
        tmp_path / "in.csv"
    )
    options = ["-k", 4, "--method", method, "--keep-words", "WHO, the", "-o", tmp_path / "out"]
    assert command("cluster", tmp_path / "in.csv", *options)[0] == 0
    vocabulary = set(sc.load(tmp_path / "out").vocabulary_)
    assert {"who", "the"} <= vocabulary and "and" not in vocabulary


def test_a_small_korean_collection_has_its_three_topics():
    subjects = [
        "병원 의사 환자 수술 진료 간호사",
        "학교 교사 학생 수업 교실 급식",
        "열차 승객 노선 요금 환승 지하철",
    ]
    particles = ["에서", "의", "도", "까지"]
    texts = [
        " ".join(noun + particle for noun, particle in zip(nouns, np.roll(particles, turn), strict=True))
        for subject in subjects
        for turn, nouns in enumerate(combinations(subject.split(), 4))
    ]
    model = sc.StreamClustering().fit(texts)
    assert sc.nmi(np.repeat(range(3), 15), model.labels_) == pytest.approx(1)
    assert set(model.vocabulary_) == set(" ".join(subjects).split())

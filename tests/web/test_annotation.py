import csv
import io
import json
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_epr
from spacy_epr.files.phrase_annotations import read_phrase_annotations
from spacy_epr.scoring.phrase_scores import agreement
from spacy_epr.web.phrase_task import words

MEN = {"premise": {"start": 0, "end": 11}, "hypothesis": {"start": 0, "end": 7}}
CONTRADICTION = MEN | {"label": "contradiction"}
UNALIGNED = {"premise": {"start": 12, "end": 16}, "hypothesis": None, "label": "unaligned"}


class Annotator(httpx2.Client):
    def __init__(self, url, name="a"):
        # Building a TLS context is slow, and these servers speak plain HTTP.
        super().__init__(base_url=url, params={"annotator": name}, trust_env=False, verify=False)

    def save(self, position, answer, revision=0, **options):
        body = {"answer": answer, "revision": revision}
        return self.put(f"/api/pairs/{position}/answer", json=body, **options)

    def answer(self, position):
        return self.get(f"/api/pairs/{position}").json()["answer"]


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@given(st.text())
def test_words_cover_everything_but_white_space(text):
    found = list(words(text))
    assert "".join(word.text for word in found) == "".join(text.split())
    assert all(text[word.start : word.end] == word.text for word in found)


def test_punctuation_is_set_apart_only_at_a_words_ends():
    found = [word.text for word in words("“Don't pay $1,200.50,” he said - twice.")]
    assert found == ["“", "Don't", "pay", "$1,200.50", ",”", "he", "said", "-", "twice", "."]


def test_both_exports_hold_the_same_annotations(
    annotate, pairs_file, epr, tmp_path, nlp, monkeypatch
):
    url = annotate(pairs_file)
    Annotator(url, "a").save(1, [CONTRADICTION, UNALIGNED])
    Annotator(url, "b").save(1, [MEN | {"label": "neutral"}])
    offsets, authors = tmp_path / "offsets.jsonl", tmp_path / "authors.jsonl"
    assert epr("annotate", pairs_file, "--export", offsets).exit_code == 0
    assert epr("annotate", pairs_file, "--export", authors, "--format", "authors").exit_code == 0

    first = lines(offsets)[0]
    assert (first["format"], first["row"], first["suggestions_used"]) == (1, 1, False)
    assert first["links"][0]["hypothesis"] == {"start": 0, "end": 7, "text": "One man"}
    expected = {"snli_id": "0", "CP": "Several men•", "CH": "One man•", "UP": "pull•", "EP": ""}
    assert lines(authors)[0].items() >= expected.items()
    read = read_phrase_annotations([offsets])
    assert list(read) == ["a", "b"]
    assert read == read_phrase_annotations([authors])

    monkeypatch.setattr("spacy_epr.pipeline.loading.load", lambda *_, **__: nlp)
    scored = [epr("evaluate", path) for path in (offsets, authors)]
    assert scored[0].stdout == scored[1].stdout
    assert "agreement" in scored[0].stdout.lower()

    epr("annotate", pairs_file, "--export", offsets, "--annotator", "b")
    assert [line["annotator"] for line in lines(offsets)] == ["b"]


def test_suggestions_are_off_unless_asked_for(annotate, pairs_file):
    response = Annotator(annotate(pairs_file)).post("/api/pairs/1/suggestions", json={})
    assert response.status_code == 404
    assert "--suggest" in response.json()["detail"]


def test_bad_answers_are_refused_and_change_nothing(annotate, pairs_file):
    url = annotate(pairs_file)
    client = Annotator(url)
    for answer, cause in [
        ([CONTRADICTION | {"hypothesis": None}], "a phrase in each sentence"),
        ([MEN | {"label": "unaligned"}], "exactly one sentence"),
        ([MEN | {"label": "maybe"}], "answer.0.label"),
        ([CONTRADICTION | {"premise": {"start": 3, "end": 99}}], "not a phrase of the premise"),
        ("links", "answer"),
    ]:
        response = client.save(1, answer)
        assert response.status_code == 422
        assert cause in response.json()["detail"]
    assert client.save(0, [CONTRADICTION]).status_code == 404
    assert "a name has" in Annotator(url, " ").save(1, [CONTRADICTION]).json()["detail"]
    assert client.get("/api/annotators").json() == []


def test_another_site_can_neither_read_nor_write(annotate, pairs_file):
    client = Annotator(annotate(pairs_file))
    for headers in [
        {"Host": "other.example"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ]:
        assert client.save(1, [CONTRADICTION], headers=headers).status_code == 403
        assert client.get("/api/export/offsets", headers=headers).status_code == 403
    assert (
        client.save(1, [CONTRADICTION], headers={"Content-Type": "text/plain"}).status_code == 415
    )
    assert client.answer(1) is None
    linked = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert linked.status_code == 200
    assert "frame-ancestors 'none'" in linked.headers["Content-Security-Policy"]


def test_annotators_at_once_lose_nothing(annotate, pairs_file):
    urls = [annotate(pairs_file), annotate(pairs_file)]

    def add_ten_links(number):
        client, saved = Annotator(urls[number % 2], f"name {number}"), []
        for end in range(1, 11):
            link = UNALIGNED | {"premise": {"start": 0, "end": end}}
            saved = client.save(1, [*saved, link], revision=end - 1).json()["answer"]
        return len(client.answer(1))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(add_ten_links, range(4))) == [10] * 4


def test_a_stale_window_cannot_overwrite(annotate, pairs_file):
    url = annotate(pairs_file)
    assert Annotator(url, "Zoé").save(1, [CONTRADICTION]).status_code == 200
    assert Annotator(url, " Zoe\u0301 ").save(1, [UNALIGNED]).status_code == 409
    assert Annotator(url, "Zoé").answer(1)[0]["label"] == "contradiction"


def test_saved_work_survives_a_killed_server(annotate, pairs_file):
    start = "from spacy_epr.cli.main import main; main()"
    command = [sys.executable, "-c", start, "annotate", pairs_file, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            saved = Annotator(server.stdout.readline().split()[1]).save(1, [CONTRADICTION])
        finally:
            server.kill()
    assert Annotator(annotate(pairs_file)).answer(1) == saved.json()["answer"] != []


def test_work_follows_its_pair_and_no_other(annotate, pairs_file, epr, tmp_path):
    Annotator(annotate(pairs_file)).save(1, [CONTRADICTION])
    database, out = tmp_path / "pairs.csv.sqlite", tmp_path / "out.jsonl"

    def export(content, database=database):
        (tmp_path / "copy.csv").write_bytes(content)
        return epr("annotate", tmp_path / "copy.csv", "--database", database, "--export", out)

    content = pairs_file.read_bytes()
    assert export(b"\xef\xbb\xbf" + content.replace(b"\r\n", b"\n")).exit_code == 0
    header, *rows = content.replace(b"violins", b"cellos").replace(b",0,", b",2,").splitlines()
    assert export(b"\n".join([header, *reversed(rows)])).exit_code == 0
    assert json.loads(out.read_text())["row"] == 4
    refused = export(content.replace(b"fishing", b"tennis"))
    assert (refused.exit_code, "different input file" in refused.stderr) == (2, True)
    assert "not a database" in export(content, database=pairs_file).stderr
    assert pairs_file.read_bytes() == content
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 3")
    assert "schema version 3" in export(content).stderr


def test_work_on_a_changed_pair_is_set_aside_until_it_returns(annotate, pairs_file, epr, tmp_path):
    client, content = Annotator(annotate(pairs_file)), pairs_file.read_bytes()
    for position in (1, 3):
        client.save(position, [CONTRADICTION])
    for now, count in ((content.replace(b"violins", b"cellos"), 1), (content, 2)):
        pairs_file.write_bytes(now)
        result = epr("annotate", pairs_file, "--export", tmp_path / "out.jsonl")
        assert ("Set aside: 1 answer" in result.stderr) == (count == 1)
        assert len((tmp_path / "out.jsonl").read_text().splitlines()) == count


def test_agreement_tells_two_occurrences_of_a_word_apart(annotate, epr, tmp_path):
    (path := tmp_path / "twice.csv").write_text("premise,hypothesis\ndog eat dog,It eats.\n")
    url, out = annotate(path), tmp_path / "out.jsonl"
    for name, start in (("a", 0), ("b", 8)):
        link = {"premise": {"start": start, "end": start + 3}, "hypothesis": None}
        Annotator(url, name).save(1, [link | {"label": "unaligned"}])
    epr("annotate", path, "--export", out)
    assert agreement(list(read_phrase_annotations([out]).values()))["UP"] == 0


def test_an_export_harms_no_input_and_names_what_is_wrong(annotate, pairs_file, epr, tmp_path):
    out = tmp_path / "out.jsonl"
    assert "no work to export" in epr("annotate", pairs_file, "--export", out).stderr
    Annotator(annotate(pairs_file)).save(1, [CONTRADICTION])
    for options, cause in [
        ([pairs_file], "is the input file"),
        ([tmp_path / "pairs.csv.sqlite"], "is the input file"),
        ([tmp_path / "out.csv"], "the ending .jsonl"),
        ([out, "--format", "csv"], "offsets or authors"),
        ([out, "--annotator", "b"], "no work by b"),
    ]:
        result = epr("annotate", pairs_file, "--export", *options)
        assert result.exit_code == 2
        assert cause in result.stderr
    assert not out.exists()


def test_rows_that_cannot_be_shown_are_named(annotate, tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("premise,hypothesis\nA dog runs.,\nA cat sits.,It sits.\n")
    client = Annotator(annotate(path))
    assert "1 row is not shown (row 1: hypothesis is empty)" in client.get("/").text
    assert client.get("/api/pairs/1").json()["row"] == 2


@pytest.mark.parametrize("with_original", [False, True])
def test_the_corrected_file_changes_only_agreed_labels(
    annotate, audit_file, pairs_file, with_original
):
    url = annotate(audit_file, original=pairs_file if with_original else None)
    first, second = Annotator(url, "a"), Annotator(url, "b")
    assert first.save(1, {"decision": "relabel", "label": "entailment"}).status_code == 422
    first.save(1, {"decision": "relabel", "label": "neutral"})
    first.save(2, {"decision": "relabel", "label": "entailment"})
    second.save(2, {"decision": "keep"})
    second.save(3, {"decision": "ambiguous"})

    exported = httpx2.get(f"{url}/api/export/csv", trust_env=False).content.decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(exported))
    assert header == ["premise", "hypothesis", "label", "id", "review", "previous_label"]
    assert [row[2:] for row in rows] == [
        ["0", "000", "ambiguous", ""],
        ["1", "001", "disputed", ""],
        ["0", "002", "relabel", "2"],
        *[["-", "x", "", ""]] * with_original,
    ]
    assert rows[1][1] == "'=An animal moves."
    own = json.loads(first.get("/api/export/jsonl").text.splitlines()[1])
    assert (own["hypothesis"], own["label"]) == ("=An animal moves.", "1")


def test_the_original_must_be_the_audited_file(audit_file, pairs_file, epr, tmp_path):
    pairs_file.write_bytes(
        pairs_file.read_bytes()
        .replace(b"e", b"a")
        .replace(b"pramisa,hypothasis,labal", b"premise,hypothesis,label")
    )
    result = epr("annotate", audit_file, "--original", pairs_file, "--export", tmp_path / "x.csv")
    assert "most rows differ" in result.stderr


def test_names_that_differ_in_case_are_one_person(annotate, audit_file):
    url = annotate(audit_file)
    Annotator(url, "Owner").save(1, {"decision": "ambiguous"})
    again = Annotator(url, "owner")
    assert again.answer(1) == {"decision": "ambiguous"}
    assert again.save(1, {"decision": "keep"}, revision=1).json()["dispute"] is None
    assert again.get("/api/progress").json()["annotator"] == "Owner"
    assert again.get("/api/annotators").json() == ["Owner"]


def test_work_stored_under_both_cases_of_a_name_still_opens(annotate, audit_file):
    url = annotate(audit_file)
    decisions = {"Owner": "keep", "other": "ambiguous"}
    for name, decision in decisions.items():
        Annotator(url, name).save(1, {"decision": decision})
    with closing(sqlite3.connect(f"{audit_file}.sqlite")) as connection, connection:
        connection.execute("UPDATE work SET annotator = 'owner' WHERE annotator = 'other'")
    found = [Annotator(url, name).answer(1)["decision"] for name in ("Owner", "owner")]
    assert found == list(decisions.values())


def test_a_page_is_refused_by_the_same_rows_in_another_order(annotate, audit_file):
    job = re.search(r'data-job="(\w+)"', Annotator(annotate(audit_file)).get("/").text)[1]
    audit_file.write_text("".join(reversed(audit_file.read_text().splitlines(keepends=True))))
    stale = {"annotator": "a", "job": job}
    response = Annotator(annotate(audit_file)).save(1, {"decision": "keep"}, params=stale)
    assert response.status_code == 412


def test_an_old_sqlite_is_named(pairs_file, epr, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    result = epr("annotate", pairs_file, "--port", "0")
    assert (result.exit_code, "need SQLite 3.37 or later" in result.stderr) == (2, True)
    assert not pairs_file.with_name("pairs.csv.sqlite").exists()


def test_static_files_have_their_types_whatever_the_system_says(annotate, pairs_file, monkeypatch):
    monkeypatch.setattr("starlette.responses.guess_type", lambda _: ("text/plain", None))
    client = Annotator(annotate(pairs_file))
    files = (Path(spacy_epr.__file__).parent / "web" / "static").iterdir()
    assert {(x.suffix, client.get(f"/static/{x.name}").headers["Content-Type"]) for x in files} == {
        (".js", "text/javascript; charset=utf-8"),
        (".css", "text/css; charset=utf-8"),
    }

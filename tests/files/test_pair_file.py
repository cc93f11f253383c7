import csv
import gzip
import io
import json
import os
import subprocess
import sys
import threading
from collections import Counter
from datetime import datetime

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr import InputError, TooLongError
from spacy_epr.files import json_rows, workbook
from spacy_epr.files.pair_file import Row, read_pairs
from spacy_epr.files.rows import ReadOptions
from spacy_epr.logic.labels import Gold
from spacy_epr.reading.input_file import MAX_ROW_CHARACTERS

HEADER = ["id", "premise", "hypothesis", "label"]
CELLS = [
    ["007", "A man, tired;\nhe sleeps.", "NA", "entailment"],
    ["None", '"No," she said at the café.', 'She said "yes".', "contradiction"],
    ["", "Kids play.", "Kids eat.", "-"],
]
OBJECTS = [dict(zip(HEADER, cells, strict=True)) for cells in CELLS]
ROWS = [
    Row(number, premise, hypothesis, None if label == "-" else label, {"id": key, "label": label})
    for number, (key, premise, hypothesis, label) in enumerate(CELLS, 1)
]


def delimited(rows=(HEADER, *CELLS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def json_lines(objects=OBJECTS):
    return "".join(json.dumps(item) + "\n" for item in objects).encode()


def parquet(objects=OBJECTS, metadata=None):
    data = io.BytesIO()
    table = pyarrow.Table.from_pylist(objects).replace_schema_metadata(metadata)
    pyarrow.parquet.write_table(table, data)
    return data.getvalue()


def xlsx(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="pairs.csv", labelled=True, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_pairs(path, ReadOptions(**options), labelled=labelled))

    return read


def sentences(rows):
    return [row.error or (row.premise, row.hypothesis) for row in rows]


BOM = "\ufeff".encode()
SAVED = {
    "commas.csv": delimited(),
    "semicolons.csv": delimited(delimiter=";"),
    "tabs.csv": delimited(delimiter="\t"),
    "all-quoted.tsv": delimited(delimiter="\t", quoting=csv.QUOTE_ALL),
    "mark.CSV": BOM + delimited(quoting=csv.QUOTE_ALL),
    "crlf.csv": delimited(lineterminator="\n").replace(b"\n", b"\r\n"),
    "cr.csv": delimited(lineterminator="\n").replace(b"\n", b"\r"),
    "title.csv": b'[Draft] "Our pairs, 2024\n\nsep=;\n' + delimited(delimiter=";"),
    "blank-rows.csv": delimited([HEADER, [], CELLS[0], [""] * 4, ["  "], *CELLS[1:], []]),
    "empty-column.csv": delimited([["", *row, ""] for row in (HEADER, *CELLS)]),
    "padded.csv": delimited(quoting=csv.QUOTE_ALL).replace(b'","', b'", "'),
    "lines.jsonl": json_lines(),
    "lines.json": BOM + json_lines().replace(b"\n", b"\r\n\r\n"),
    "array.json": BOM + json.dumps(OBJECTS, indent=2).encode(),
    "array.jsonl": json.dumps(OBJECTS).encode(),
    "table.parquet": parquet(),
    "book.xlsx": xlsx(notes=[["Read me"]], pairs=[["Our pairs"], [], HEADER, *CELLS]),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_rows(read, name):
    assert read(SAVED[name], name) == ROWS
    assert read(gzip.compress(SAVED[name]), f"{name}.gz") == ROWS


@pytest.mark.parametrize("name", ["commas.csv", "lines.jsonl", "table.parquet", "book.xlsx"])
def test_standard_input(monkeypatch, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SAVED[name])))
    assert list(read_pairs("-")) == ROWS


def test_parquet_times_that_python_cannot_hold_become_text(tmp_path):
    moment, nanoseconds = 1_600_000_000_123_456_789, pyarrow.timestamp("ns")
    columns = {
        "at": pyarrow.array([moment], nanoseconds),
        "whole": pyarrow.array([1_600_000_000 * 10**9], nanoseconds),
        "nested": pyarrow.array(
            [[{"at": moment}]], pyarrow.list_(pyarrow.struct({"at": nanoseconds}))
        ),
        "keyed": pyarrow.array([[("at", moment)]], pyarrow.map_(pyarrow.string(), nanoseconds)),
        "clock": pyarrow.array([1], pyarrow.time64("ns")),
        "took": pyarrow.array([1], pyarrow.duration("ns")),
        "far": pyarrow.array([3_000_000], pyarrow.date32()),
    }
    table = pyarrow.table({"premise": ["A dog."], "hypothesis": ["A cat."]} | columns)
    pyarrow.parquet.write_table(table, tmp_path / "times.parquet")
    program = """
import json, sys
class NoPandas:
    def find_spec(self, name, *_):
        if name == "pandas":
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, NoPandas())
from spacy_epr.files.pair_file import read_pairs
print(json.dumps(next(iter(read_pairs("times.parquet", labelled=False))).meta))
"""
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    meta, text = json.loads(run.stdout), "2020-09-13T12:26:40.123456789"
    assert (meta["at"], meta["nested"], meta["whole"]) == (text, [{"at": text}], text[:19])
    assert text in str(meta["keyed"])
    assert (meta["clock"], meta["took"]) == ("00:00:00.000000001", "1 ns")
    assert meta["far"].startswith("10183-")


def test_named_pipe(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    threading.Thread(target=pipe.write_bytes, args=[delimited()], daemon=True).start()
    assert list(read_pairs(pipe)) == ROWS


SENTENCE = st.text("ab ,;\t\"\n'\\é\u2028\x00", min_size=1, max_size=8).filter(str.strip)


@given(
    pairs=st.lists(st.tuples(SENTENCE, SENTENCE), min_size=1, max_size=4),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_csv_writer_wrote_is_read_back(tmp_path_factory, pairs, delimiter, quoting):
    path = tmp_path_factory.getbasetemp() / "written.txt"
    rows = [("premise", "hypothesis"), *pairs]
    path.write_bytes(delimited(rows, delimiter=delimiter, quoting=quoting))
    assert sentences(read_pairs(path, labelled=False)) == pairs


@pytest.mark.parametrize(
    "pairs",
    [
        [('"He guesses" she said.', "b"), ('"Yes, sir."', "d")],
        [('"A quotation opens', "b"), ("c", "d"), ('and closes."', "f")],
        [("a", '"A quotation opens'), ("c", "d"), ("e", 'and closes."')],
        [("a", '"Never closed'), ("c", "d")],
        [('"Yes."', "b")],
    ],
)
def test_quote_marks_in_an_unquoted_corpus_are_text(read, pairs):
    text = "".join(f"{a}\t{b}\n" for a, b in [("sentence1", "sentence2"), *pairs])
    assert sentences(read(text, "corpus.tsv", labelled=False)) == pairs


def test_bad_csv_rows_spoil_only_themselves(read):
    text = 'premise,hypothesis\n"Open,b\nc,d\n"e,f",g\nh,i,j\npremise,hypothesis\nk\n"Open,l\nm,n\n'
    rows = read(text, labelled=False)
    assert [row.number for row in rows] == list(range(1, 9))
    assert [row.error is None for row in rows] == [0, 1, 1, 0, 0, 1, 0, 1]
    assert sentences(rows[1:3] + rows[7:]) == [("c", "d"), ("e,f", "g"), ("m", "n")]
    assert "line 2 has a quote mark" in rows[0].error
    assert "3 cells and the header has 2" in rows[3].error
    assert "repeats the header" in rows[4].error


def test_bad_json_lines_spoil_only_themselves(read):
    lines = [
        '{"premise": "a"}',
        '{"premise": "a", "hypo',
        "7",
        '{"premise": 5, "hypothesis": "b"}',
        '{"x":' * 100_000,
        '{"premise": "a", "hypothesis": "b", "x": ' + "[" * 100 + "]" * 100 + "}",
        '{"premise": "a", "hypothesis": null, "x": [NaN]}',
    ]
    rows = read("\n".join(lines), "pairs.jsonl", labelled=False)
    causes = ["hypothesis is missing", "line 2", "got int", "premise is not a", "line 5", "nested"]
    assert all(cause in row.error for cause, row in zip(causes, rows, strict=False))
    assert rows[6] == Row(7, "a", "", meta={"x": [None]})


@pytest.mark.parametrize(
    ("name", "header", "line"),
    [
        ("a.csv", "premise,hypothesis\n", "%s,b\n"),
        ("a.tsv", "premise\thypothesis\n", "%s\tb\n"),
        ("a.jsonl", "", '{"premise": "%s", "hypothesis": "b"}\n'),
    ],
)
def test_a_row_past_the_limit_is_an_error_and_one_within_it_is_whole(read, name, header, line):
    texts = ["x" * (MAX_ROW_CHARACTERS + 1), "y" * 200_000, "a"]
    rows = read(header + "".join(line % text for text in texts), name, labelled=False)
    assert "the limit is 5,000,000" in rows[0].error
    assert [row.premise for row in rows[1:]] == texts[1:]


def test_formats_that_are_read_whole_have_a_limit(read, monkeypatch):
    monkeypatch.setattr(json_rows, "MAX_ARRAY_CHARACTERS", 100)
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 100)
    for name in ("array.json", "book.xlsx"):
        with pytest.raises(TooLongError, match="limit"):
            read(SAVED[name], name)


@pytest.mark.parametrize(
    "header",
    [
        "Sentence1,SENTENCE2,gold_label",
        " sentence_A , sentence_B , Gold Label",
        "sent1,sent2,label",
    ],
)
def test_usual_column_names(read, header):
    [row] = read(f"{header}\na,b,neutral\n")
    assert (row.premise, row.hypothesis, row.label) == ("a", "b", Gold.NEUTRAL)


def test_chosen_columns_win(read):
    text = "premise,Text,Claim,label,Mine\nx,a,b,neutral,entailment\n"
    [row] = read(text, premise_column="text", hypothesis_column="Claim", label_column="mine")
    assert (row.premise, row.hypothesis, row.label) == ("a", "b", Gold.ENTAILMENT)
    assert row.meta == {"premise": "x", "label": "neutral", "Mine": "entailment"}


def test_no_other_column_is_lost(read):
    [row] = read(",premise,hypothesis,note,note,note_5\n0,a,b,x,y,z\n", labelled=False)
    assert row.meta == {"column_1": "0", "note": "x", "note_5_5": "y", "note_5": "z"}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("Title\nleft;right\na;b\n", {}, "columns are 'left', 'right'.*--premise-column"),
        ("premise,hypothesis\na,b\n", {}, "no label column.*--label-column"),
        ("premise,premise,hypothesis\na,b,c\n", {}, "more than one premise column"),
        (delimited(), {"label_column": "gold"}, "no column 'gold'.*'id', 'premise'"),
        (delimited(), {"hypothesis_column": "premise"}, "the same column"),
        ("premise,hypothesis,label,reasoner,links\n", {}, "is a result file"),
        (" \n\n", {}, "is empty"),
        (delimited().decode().encode("cp1252"), {}, "--encoding"),
        (delimited().decode().encode("utf-16"), {}, "--encoding"),
        (delimited(), {"encoding": "klingon"}, "'klingon' is not a text encoding"),
        (gzip.compress(delimited())[:-12], {}, "cut short"),
        (parquet()[:-20], {}, "not a readable Parquet"),
        (SAVED["book.xlsx"][:-200], {}, "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0 old", {}, r"\.xls workbook"),
        ('[{"premise": "a",}]', {}, "not a valid JSON array.*line 1 column 18"),
        (xlsx(a=[HEADER], b=[HEADER]), {}, "several sheets: 'a', 'b'.*--sheet"),
        (xlsx(a=[HEADER]), {"sheet": "b"}, "no sheet 'b'"),
        ("premise,hypothesis,label\na,b,-1\nc,d,0\n", {}, "row 2: the label 0.*--labels"),
        (delimited(), {"labels": "entailment,maybe"}, "'maybe' is not one of"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, "pairs", **options)


def test_missing_file_and_folder(tmp_path):
    for path, message in ((tmp_path / "no.csv", "does not exist"), (tmp_path, "is not a file")):
        with pytest.raises(InputError, match=message):
            list(read_pairs(path))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding(read, encoding):
    assert read(delimited().decode().encode(encoding), encoding=encoding) == ROWS


def labelled_lines(*labels):
    return json_lines([{"premise": "a", "hypothesis": "b", "label": label} for label in labels])


def test_label_spellings(read):
    labels = [
        " Entailment ",
        "NEUTRAL",
        "c",
        "not_entailment",
        "Non-Entailment",
        "-",
        -1,
        -1.0,
        None,
    ]
    rows = read(labelled_lines(*labels, "maybe"), "a.jsonl")
    assert [row.label for row in rows[:3]] == ["entailment", "neutral", "contradiction"]
    assert [row.label for row in rows[3:]] == ["not_entailment"] * 2 + [None] * 5
    assert [row.number for row in rows if row.error] == [10]
    assert "'maybe'" in rows[-1].error


def test_labels_named_by_the_option(read):
    rows = read(labelled_lines(0, "1", 2.0, -1, 7), "a.jsonl", labels="Contradiction, entailment,n")
    assert [row.label for row in rows] == ["contradiction", "entailment", "neutral", None, None]
    assert [row.number for row in rows if row.error] == [5]
    rows = read(labelled_lines(True, "False"), "a.jsonl", labels="true=e,false=not_entailment")
    assert [row.label for row in rows] == ["entailment", "not_entailment"]


def test_labels_named_by_parquet_metadata(read):
    objects = [{"premise": "a", "hypothesis": "b", "label": label} for label in (0, 2, -1)]
    feature = {"names": ["neutral", "contradiction", "entailment"], "_type": "ClassLabel"}
    metadata = {"huggingface": json.dumps({"info": {"features": {"label": feature}}})}
    assert [row.label for row in read(parquet(objects, metadata))] == [
        "neutral",
        "entailment",
        None,
    ]
    with pytest.raises(InputError, match="--labels"):
        read(parquet(objects))
    assert read(parquet(objects), labelled=False)[1].meta == {"label": 2}


def test_workbook_cells_read_as_they_were_typed(read):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["premise", "hypothesis", "id", "day"])
    book.active.append([1984, "One_x000D_\ntwo", 7, datetime(2024, 2, 1)])
    book.active["C2"].number_format = "000"
    book.save(data)
    expected = Row(1, "1984", "One\ntwo", meta={"id": "007", "day": "2024-02-01"})
    assert read(data.getvalue(), labelled=False) == [expected]
    assert read(xlsx(a=[HEADER], b=[HEADER, *CELLS]), sheet="B") == ROWS


@pytest.mark.parametrize(
    ("name", "labelled", "unlabelled"),
    [
        ("snli/snli_1.0_dev.jsonl.gz", 9842, 158),
        ("med/MED.tsv", 5382, 0),
        ("natlog2hop/med_2hop.tsv", 6390, 6),
        ("monli/nmonli_test.jsonl", 200, 0),
    ],
)
def test_public_corpora(data_dir, name, labelled, unlabelled):
    counts = Counter(row.error or row.label is None for row in read_pairs(data_dir / name))
    assert counts == Counter({False: labelled, True: unlabelled})

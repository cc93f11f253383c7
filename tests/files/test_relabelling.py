import csv
import gzip
import io
import json
import re
import struct
import zipfile
from datetime import datetime

import openpyxl
import pandas
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from spacy_epr import InputError
from spacy_epr.files.label_names import label_spellings
from spacy_epr.files.pair_file import read_pairs
from spacy_epr.files.relabelling.in_place import relabelled
from spacy_epr.files.rows import ReadOptions
from spacy_epr.logic.labels import Gold

E, C, N, NOT = Gold
# The --encoding to name, the codec that writes the file, and its byte-order mark.
ENCODINGS = [
    ("utf-8", "utf-8", ""),
    ("utf-8", "utf-8", "\ufeff"),
    ("utf-8-sig", "utf-8", ""),
    ("UTF-8-SIG", "utf-8", "\ufeff"),
    ("cp1252", "cp1252", ""),
    ("utf-16", "utf-16-le", "\ufeff"),
    ("utf16", "utf-16-be", "\ufeff"),
    ("utf-32", "utf-32-be", "\ufeff"),
    ("gb18030", "gb18030", ""),
]
SPELLINGS = [
    ["entailment", "neutral", "contradiction"],
    ["ENTAILMENT", "NEUTRAL", "CONTRADICTION"],
    ["e", "n", "c"],
    [0, 1, 2],
    [0.0, 1.0, 2.0],
    ["sí", "no; not, quite", 'a "no"'],
]
LINE_END = st.sampled_from(["\n", "\r\n", "\r"])
# Sentences hold what looks like a label, a cell or a field.
PIECES = ["- A", "é", "😀", " ", ",", ";", "\t", '"', "\n", "\r\n", "\\", "}", '"label": 0', "e"]
SENTENCE = st.lists(st.sampled_from(PIECES), max_size=5).map(lambda pieces: "".join(pieces) + ".")


@st.composite
def tables(draw):
    """Columns in any order, and rows whose label is a pair: before, and after."""
    columns = draw(st.permutations(["id", "premise", "hypothesis", "label"]))
    label = st.sampled_from(draw(st.sampled_from(SPELLINGS)))
    fields = {"id": st.just("007"), "premise": SENTENCE, "hypothesis": SENTENCE}
    row = st.fixed_dictionaries(fields | {"label": st.tuples(label, label)})
    return columns, draw(st.lists(row, min_size=1, max_size=5))


def check_only_labels_change(data, path, parts, cells):
    """`parts` are texts, and for each label a pair of texts."""
    encoding, codec, mark = data.draw(st.sampled_from(ENCODINGS))
    before, after = (
        "".join([mark, *(x if isinstance(x, str) else x[side] for x in parts)]).encode(
            codec, "replace"
        )
        for side in (0, 1)
    )
    packed = data.draw(st.booleans())
    path.write_bytes(gzip.compress(before) if packed else before)
    cells = {row: new for row, (old, new) in cells.items() if old != new}
    result = relabelled(path, ReadOptions(encoding=encoding), cells)
    assert (gzip.decompress(result) if packed else result) == after


@settings(max_examples=200)
@given(table=tables(), separator=st.sampled_from(",;\t"), data=st.data())
def test_in_delimited_text_only_the_labels_change(tmp_path_factory, table, separator, data):
    columns, rows = table
    joint = separator + data.draw(st.sampled_from(["", " "]))

    def written(values, quoted):
        needed = any(re.search(r'^ |[,;\t"\r\n]', str(value)) for value in values)
        quoting = '"{}"' if quoted or needed else "{}"
        return tuple(quoting.format(str(value).replace('"', '""')) for value in values)

    # A quoted header shows that a file with tabs is quoted.
    header = joint.join(f'"{name}"' if separator == "\t" else name for name in columns)
    parts, cells, number = [data.draw(st.sampled_from(["", "Our pairs\n\n"])), header], {}, 0
    for row in rows:
        parts.append(data.draw(LINE_END))
        ragged, blank = separator.join("abcdef"), separator * 3
        if extra := data.draw(st.sampled_from(["", " ", blank, ragged, header])):
            parts.append(extra + data.draw(LINE_END))
        number += 1 + (extra in (ragged, header))
        cells[number] = row["label"]
        for name in columns:
            values = row[name] if name == "label" else [row[name]] * 2
            parts += [joint * (name != columns[0]), written(values, data.draw(st.booleans()))]
    parts.append(data.draw(st.sampled_from(["", "\n", "\r\n\r\n"])))
    check_only_labels_change(data, tmp_path_factory.getbasetemp() / "pairs.csv", parts, cells)


@settings(max_examples=120)
@given(table=tables(), is_array=st.booleans(), escapes=st.booleans(), data=st.data())
def test_in_json_only_the_labels_change(tmp_path_factory, table, is_array, escapes, data):
    columns, rows = table
    space = st.sampled_from(["", " ", "\t", *["\r\n  "] * is_array])
    decoy = '"é\\/": {"label": [1.50, 1E3, "\\u00E9"]}'
    parts, cells, number = ["[" * is_array], {}, 0
    for row in rows:
        between = "," if is_array else data.draw(LINE_END) * data.draw(st.integers(1, 2))
        parts.append(between * bool(number))
        if number and data.draw(st.booleans()):
            parts.append(("7" if is_array else '{"premise": "cut') + between)
            number += 1
        number += 1
        cells[number] = row["label"]
        parts += [data.draw(space), "{", decoy.replace("é", "e") if escapes else decoy]
        for name in columns:
            keys = ['"label"', '"l\\u0061bel"', '"label": "overridden", "label"']
            key = data.draw(st.sampled_from(keys)) if name == "label" else f'"{name}"'
            values = row[name] if name == "label" else [row[name]] * 2
            parts += [",", data.draw(space), key, data.draw(space), ":", data.draw(space)]
            parts.append(tuple(json.dumps(value, ensure_ascii=escapes) for value in values))
        parts += [data.draw(space), "}"]
    parts += ["]" * is_array, data.draw(st.sampled_from(["", "\n"]))]
    check_only_labels_change(data, tmp_path_factory.getbasetemp() / "pairs.json", parts, cells)


@pytest.fixture
def relabel(tmp_path):
    def relabel(content, cells, name="pairs.txt", **options):
        (tmp_path / name).write_bytes(content)
        return relabelled(tmp_path / name, ReadOptions(**options), cells)

    return relabel


@pytest.mark.parametrize(
    ("template", "options"),
    [
        (b'sentence1\tsentence2\tlabel\n"Open\tb\te\n"Yes," he said.\td"\t%s\n', {}),
        (b'premise,hypothesis,label\n"Stray,b,e\nc,d,%s\n', {}),
        (b"premise;hypothesis;label\na;b;e\nc;d;  %s \n", {}),
        (b'label,premise,hypothesis\ne,a,b\n\xef\xbb\xbf"%s",c,d\n', {}),
        (b"premise,hypothesis,label,Mine\na,b,e,e\nc,d,e,%s", {"label_column": "mine"}),
        (b"premise,hypothesis,label\n\x87\x90,\x81\xe0,e\nc,d,%s", {"encoding": "cp932"}),
    ],
    ids=["corpus", "stray quote", "spaces", "joined files", "chosen column", "two codes"],
)
def test_awkward_files(relabel, template, options):
    assert relabel(template % b"e", {2: "neutral"}, **options) == template % b"neutral"


def test_a_label_is_quoted_where_it_must_be(relabel):
    result = relabel(b"premise,label,hypothesis\na,yes,b\n", {1: 'no, "never"'})
    assert list(csv.reader(result.decode().splitlines()))[1] == ["a", 'no, "never"', "b"]


@pytest.mark.parametrize(
    ("content", "label", "cause"),
    [
        (b"premise\thypothesis\tlabel\na\tb\te\n", "a\tb", "row 1 would be read wrongly"),
        (b"premise,hypothesis,label\na,b\n", "neutral", "row 1 would be read wrongly"),
        (b"premise,hypothesis,label\na,b,e\n", "中立", "cannot be written in cp1252"),
    ],
)
def test_a_change_that_would_spoil_the_file_is_refused(relabel, content, label, cause):
    with pytest.raises(InputError, match=cause):
        relabel(content, {1: label}, encoding="cp1252")


def parquet(labels):
    columns = {"premise": ["a", "c"], "hypothesis": ["b", "d"], "label": labels}
    columns["at"] = pyarrow.array([1, 2], pyarrow.timestamp("ns"))
    out = io.BytesIO()
    table = pyarrow.table(columns).replace_schema_metadata({"huggingface": "{}"})
    pyarrow.parquet.write_table(table, out, compression="zstd", row_group_size=1)
    return out.getvalue()


def categories(*codes):
    return pyarrow.DictionaryArray.from_arrays(pyarrow.array(codes, "int8"), ["n", "c", "e"])


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        (pyarrow.array([0, 2], "int8"), 1, pyarrow.array([0, 1], "int8")),
        ([None, "e"], "n", [None, "n"]),
        (categories(2, 1), "n", categories(2, 0)),
    ],
)
def test_parquet_keeps_its_types_metadata_and_compression(relabel, before, value, after):
    result, expected = (
        pyarrow.parquet.ParquetFile(io.BytesIO(content))
        for content in (relabel(parquet(before), {2: value}), parquet(after))
    )
    assert result.read().equals(expected.read(), check_metadata=True)
    assert (result.num_row_groups, result.metadata.row_group(0).column(0).compression) == (
        2,
        "ZSTD",
    )


def test_a_parquet_column_of_numbers_takes_no_name(relabel):
    with pytest.raises(InputError, match="cannot hold a new label"):
        relabel(parquet([0, 2]), {1: "neutral"})


def int96(**times):
    columns = {"premise": ["a", "c"], "hypothesis": ["b", "d"], "label": ["e", "e"]}
    out = io.BytesIO()
    table = pyarrow.table(columns | times)
    pyarrow.parquet.write_table(
        table, out, use_deprecated_int96_timestamps=True, store_schema=False
    )
    return out.getvalue()


def test_int96_times_keep_their_years_and_their_nanoseconds(relabel, tmp_path):
    far = [datetime(9999, 12, 31), datetime(1, 1, 1, 0, 0, 0, 5)]
    fine = pyarrow.array([1_600_000_000_123_456_789, None], pyarrow.timestamp("ns"))
    content = relabel(int96(far=far, listed=[far, []], fine=fine), {2: "n"})
    coarse = pyarrow.parquet.ParquetFile(io.BytesIO(content), coerce_int96_timestamp_unit="us")
    assert [column.physical_type for column in coarse.schema][3:] == ["INT96"] * 3
    assert coarse.read(["far", "listed"]).to_pydict() == {"far": far, "listed": [far, []]}
    assert pyarrow.parquet.read_table(io.BytesIO(content))["fine"].chunk(0).equals(fine)
    (tmp_path / "a.parquet").write_bytes(content)
    assert next(read_pairs(tmp_path / "a.parquet")).meta["far"] == "9999-12-31T00:00:00"


def test_int96_times_that_fit_no_unit_are_refused(relabel):
    def with_time(nanoseconds, day):
        out, noon = io.BytesIO(), datetime(1970, 1, 1, 12)
        table = pyarrow.table({"premise": ["a"], "hypothesis": ["b"], "label": ["e"], "at": [noon]})
        options = {"use_deprecated_int96_timestamps": True, "compression": "none"}
        pyarrow.parquet.write_table(table, out, store_schema=False, **options)
        saved = struct.pack("<qI", 12 * 3600 * 10**9, 2_440_588)
        return out.getvalue().replace(saved, struct.pack("<qI", nanoseconds, 2_440_588 + day))

    with pytest.raises(InputError, match=r"'at'.*INT96"):
        relabel(with_time(1, 2_000_000), {1: "n"})
    # As pyarrow before 23 wrote a time before 1970.
    kept = pyarrow.parquet.read_table(io.BytesIO(relabel(with_time(-(10**9), 0), {1: "n"})))
    assert kept["at"].cast("int64").to_pylist() == [-(10**9)]


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "list"])
def test_each_layout_of_json_is_relabelled_in_place(relabel, orient):
    def saved(*labels):
        frame = pandas.DataFrame({"premise": ["a", "c"], "hypothesis": "b", "label": labels})
        if orient == "list":
            return json.dumps(frame.to_dict(orient)).encode()
        return frame.to_json(orient=orient).encode()

    assert relabel(saved("e", "e"), {2: "n"}) == saved("e", "n")


def workbook(label):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me", "=1+1"])
    sheet = book.create_sheet("pairs")
    rows = [[], ["Title"], [None, "premise", "label", "hypothesis"], [None, "a", label, "b"], []]
    for row in [*rows, [None, "c", label, "d", None]]:
        sheet.append(row)
    sheet["C6"].font = Font(bold=True)
    chart = BarChart()
    chart.add_data(Reference(sheet, 3, 4, 3, 6))
    sheet.add_chart(chart)
    book.save(out)
    return out.getvalue()


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("old", "value", "new"),
    [("e", "<n> & é", "<n> & é"), (0, "2", 2), ("0", "2", "2"), (True, "False", False)],
)
def test_in_a_workbook_only_the_cell_changes(relabel, old, value, new):
    content = workbook(old)
    result = relabel(content, {2: value})
    sheet = openpyxl.load_workbook(io.BytesIO(result))["pairs"]
    assert (sheet["C4"].value, repr(sheet["C6"].value)) == (old, repr(new))
    assert sheet["C6"].font.bold
    before, after = (
        {name: re.sub(rb'<c r="C6".*?</c>', b"", xml) for name, xml in members(each).items()}
        for each in (content, result)
    )
    assert before == after


def test_a_formula_is_not_overwritten(relabel):
    with pytest.raises(InputError, match="cell C6 is a formula"):
        relabel(workbook('=LOWER("E")'), {2: "n"})


@pytest.mark.parametrize(
    ("cells", "option", "label", "spelling"),
    [
        ([(N, "Neutral"), (N, " NEUTRAL"), (N, "NEUTRAL"), (N, "n")], None, N, "NEUTRAL"),
        ([(E, "ENTAILMENT")], None, N, "NEUTRAL"),
        ([(E, "Entailment")], None, C, "Contradiction"),
        ([(E, "E")], None, C, "C"),
        ([(E, "0"), (C, "2")], "e,n,c", N, "1"),
        ([(E, 0), (C, 2)], "e,n,c", N, 1),
        ([(E, "0.0")], "e,n,c", N, "1.0"),
        ([(E, 0.0)], "e,n,c", N, 1.0),
        ([(E, True)], "true=e,false=not_entailment", NOT, False),
        ([(E, "YES")], "yes=e,not sure=n", N, "NOT SURE"),
        ([(E, "entailment"), (NOT, "neutral")], None, NOT, "neutral"),
        ([(NOT, "contradiction"), (NOT, "neutral")], None, NOT, "not_entailment"),
    ],
)
def test_a_label_is_spelt_as_the_file_spells_it(cells, option, label, spelling):
    assert repr(label_spellings(cells, option)[label]) == repr(spelling)


@pytest.mark.parametrize("name", ["med/MED.tsv", "monli/nmonli_test.jsonl"])
def test_public_corpora(data_dir, name):
    path = data_dir / name
    rows = [row.number for row in read_pairs(path) if row.label is E][::7]
    result = relabelled(path, ReadOptions(), dict.fromkeys(rows, "CHANGED"))
    assert result.count(b"CHANGED") == len(rows) > 10
    assert result.replace(b"CHANGED", b"entailment") == path.read_bytes()

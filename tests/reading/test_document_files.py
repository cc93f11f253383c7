import gzip
import io
import os
import re
import subprocess
import sys
import zipfile

import docx
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from reportlab.platypus import Table

from spacy_epr import InputError, TooLongError
from spacy_epr.reading.documents import document_files, pdf, word
from spacy_epr.reading.documents.document_files import MAX_SOURCE_CHARACTERS, read_document

pytestmark = pytest.mark.filterwarnings("error")

LOOKALIKES = [
    "Set a_b_c and __init__ to 2 * 3 * 4.",
    "It reads <stdin> and <b> as `text`.",
    "# of seats is five.",
    "Write &amp; or C:\\*.txt in [a](b).",
    "> 5 seats cost more.",
]


def as_html(text):
    return text.replace("&", "&amp;").replace("<", "&lt;")


def test_text_is_kept_as_saved(saved):
    passage = read_document(saved("a.md", "\ufeffOne.\r\nTwo."))
    assert (passage.text, passage.is_extracted, passage.pages) == ("\ufeffOne.\r\nTwo.", False, ())
    assert read_document(saved("a.txt", "café".encode("utf-16")), "utf-16").text == "café"
    assert read_document(saved("a.JSON", '\ufeff{"a": 1}')).text == '\ufeff{"a": 1}'


def test_text_is_read_up_to_the_limit(saved):
    assert read_document(saved("a.txt", "é" * MAX_SOURCE_CHARACTERS))
    with pytest.raises(TooLongError, match="1,000,000"):
        read_document(saved("a.json", '["' + "é" * MAX_SOURCE_CHARACTERS + '"]'))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{\n  "a": 1,\n  "b" 2}', "line 3, column 7"),
        ("a.json", "42", "single value"),
        ("a.txt", b"%PDF-1.7 \xe2\xe3", r"not plain text.*\.pdf"),
        ("a.rtf", r"{\rtf1 It rains.}", "RTF"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "old Office"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1", "password"),
        ("a.pptx", b"PK\x03\x04\xff", "zip archive"),
        ("a.bin", b"a\0b", "not plain"),
        ("a.txt", "café".encode("cp1252"), "--encoding"),
        ("a.pdf", b"%PDF-1.7 cut short", "damaged"),
        ("a.pdf", b"", "damaged"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged"),
        ("a.html", b"\x89PNG\0\0", "binary"),
        ("a.html", "<p>café".encode("cp1252"), "not utf-8 text.*meta charset"),
        ("a.html", "<img src=a.png>", "no text"),
        ("a.html", "<script>show('It rains.')</script>", "no text"),
        pytest.param("a.html", "<div>" * 5_000 + "It rains.", "nested too deeply", id="deep"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(saved, capfd, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_document(saved(name, content))
    assert capfd.readouterr().err == ""


def test_text_needs_no_extra_and_documents_name_it(saved):
    program = """
import sys
from pathlib import Path
sys.modules.update(dict.fromkeys("bs4 lxml mammoth markdownify pdfplumber pypdfium2".split()))
from spacy_epr.reading.documents.document_files import read_document
for name in sys.argv[1:]:
    print(read_document(Path(name)).text)
"""
    files = saved("a.txt", "It rains."), saved("a.html", "<p>It rains.")
    run = subprocess.run([sys.executable, "-c", program, *files], capture_output=True, text=True)
    assert run.stdout == "It rains.\n"
    assert "pip install 'spacy-epr[documents]'" in run.stderr


def test_text_that_looks_like_markdown_keeps_its_meaning(saved, flowed, said):
    assert (
        list(said(saved("a.html", "".join(f"<p>{as_html(t)}" for t in LOOKALIKES)))) == LOOKALIKES
    )
    assert list(said(flowed(*map(as_html, LOOKALIKES)))) == LOOKALIKES


def test_documents_past_a_limit_are_refused(saved, flowed, tmp_path, monkeypatch):
    text = "It rains today. " * 100
    document = docx.Document()
    document.add_paragraph(text)
    document.save(tmp_path / "a.docx")
    spanned = "<table><tr><td>a<td rowspan=0 colspan=99>Some words" + "<tr><td>b" * 9
    monkeypatch.setattr(document_files, "MAX_SOURCE_CHARACTERS", 1000)
    for path in flowed(text), tmp_path / "a.docx", saved("a.html", text), saved("b.html", spanned):
        with pytest.raises(TooLongError, match="1,000 characters"):
            read_document(path)
    monkeypatch.setattr(word, "MAX_XML_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "b.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/styles.xml", " " * 1001)
    with pytest.raises(TooLongError, match="unpacks"):
        read_document(tmp_path / "b.docx")


def test_files_past_a_limit_are_refused_before_they_are_read(saved, flowed, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 0)
    with pytest.raises(TooLongError, match="too many pages"):
        read_document(flowed("One page is too many."))
    monkeypatch.setattr(document_files, "MAX_HTML_BYTES", 100)
    for content in b"a" * 101, gzip.compress(b"a" * 101):
        with pytest.raises(TooLongError, match="100 bytes"):
            read_document(saved("a.html", content))


def test_a_document_is_converted_again_only_when_its_content_changes(saved):
    page = "<link rel=stylesheet href=a.css><p>It costs $5.<p class=old>It is free."
    sheet, path = saved("a.css", ""), saved("a.html", page)
    first, times = read_document(path), path.stat()
    assert read_document(path) is read_document(saved("copy.html", page)) is first
    saved("a.html", page.replace("5", "6"))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert read_document(path).text == "It costs $6.\n\nIt is free."
    sheet.write_text(".old { display: none }")
    assert read_document(path).text == "It costs $6."


# Shrinking a failure would write files for minutes.
SEEDED = settings(
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
WORD = st.sampled_from("rent not $25 30 days office 1,400 a_b 2*3 <b> &amp; Paris fill".split())
RUN = st.tuples(WORD, st.sampled_from(["plain", "plain", "bold", "struck", "hidden"]))
FORMS = {
    "plain": "{}",
    "bold": "<b>{}</b>",
    "struck": "<strike>{}</strike>",
    "hidden": '<font color="white">{}</font>',
}


@settings(SEEDED, max_examples=25)
@given(paragraphs=st.lists(st.lists(RUN, max_size=8), min_size=1, max_size=3))
def test_every_format_says_the_words_in_force_and_no_others(saved, flowed, said, paragraphs):
    runs = [[(f"Item{n}", "plain"), *own, ("ends.", "plain")] for n, own in enumerate(paragraphs)]
    marked = [" ".join(FORMS[look].format(as_html(text)) for text, look in own) for own in runs]
    document, out = docx.Document(), io.BytesIO()
    for own in runs:
        paragraph = document.add_paragraph()
        for text, look in own:
            font = paragraph.add_run(f"{text} ").font
            font.bold, font.double_strike = look == "bold", look == "struck"
            font.hidden = look == "hidden"
    document.save(out)
    expected = [" ".join(text for text, look in own if look in ("plain", "bold")) for own in runs]
    html = saved("a.html", "<p>" + "<p>".join(marked))
    for path in html, saved("a.docx", out.getvalue()), flowed(*marked):
        assert list(said(path)) == expected, path.name


@settings(SEEDED, max_examples=60)
@given(at=st.floats(0, 1), junk=st.binary(max_size=4), is_cut=st.booleans())
def test_a_damaged_pdf_is_read_or_refused(saved, flowed, at, junk, is_cut):
    whole = flowed("It rains.", Table([["a", "b"], ["c", "d"]]), invariant=1, pageCompression=0)
    data = whole.read_bytes()
    place = int(at * len(data))
    path = saved("b.pdf", data[:place] + junk + data[place + len(junk) :] * (not is_cut))
    try:
        assert len(read_document(path).pages) == 1
    except InputError as error:
        assert re.search("b.pdf (is damaged.*(PDFium|page)|has no text)", str(error))

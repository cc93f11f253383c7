import io
import subprocess
import sys
import zipfile

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from spacy_epr import InputError, TooLongError
from spacy_epr.reading.documents import document_files, markup_documents
from spacy_epr.reading.documents.document_files import MAX_SOURCE_CHARACTERS, read_document
from spacy_epr.reading.sources.source import Source

pytestmark = pytest.mark.filterwarnings("error")

STYLES = getSampleStyleSheet()
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
PLANS = [["Plan", "Seats", "Refund"], ["Standard", "5", "30 days"], ["Enterprise", "50", "90 days"]]
LOOKALIKES = [
    "Set a_b_c and __init__ to 2 * 3 * 4.",
    "It reads <stdin> and <b> as `text`.",
    "# of seats is five.",
    "Write &amp; or C:\\*.txt in [a](b).",
    "> 5 seats cost more.",
]


def said(path):
    """Each statement's reading -> the texts that it is read under."""
    statements = Source((read_document(path),), lambda text: len(text) // 4).statements
    return {each.reading: [statements[n].text for n in each.scope] for each in statements}


def as_html(text):
    return text.replace("&", "&amp;").replace("<", "&lt;")


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def flowed(tmp_path):
    def build(*parts, **options):
        story = [Paragraph(p, STYLES["BodyText"]) if isinstance(p, str) else p for p in parts]
        SimpleDocTemplate(str(tmp_path / "a.pdf"), **options).build(story)
        return tmp_path / "a.pdf"

    return build


@pytest.fixture
def drawn(tmp_path):
    """A page is a list of (x, y, text) or (x, y, text, size), or None for a scan."""

    def draw(*pages):
        canvas = Canvas(str(tmp_path / "a.pdf"))
        for page in pages:
            if page is None:
                canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 0, 0, 595, 842)
            for x, y, text, *size in page or ():
                canvas.setFont("Helvetica", *size or [10])
                canvas.drawString(x, y, text)
            canvas.showPage()
        canvas.save()
        return tmp_path / "a.pdf"

    return draw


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
        ("a.html", "<script>show('It rains.')</script>", "no text"),
        pytest.param("a.html", "<div>" * 3000 + "It rains.", "nested too deeply", id="deep"),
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
sys.modules.update(dict.fromkeys(["bs4", "mammoth", "markdownify", "pdfplumber", "pypdfium2"]))
from spacy_epr.reading.documents.document_files import read_document
for name in sys.argv[1:]:
    print(read_document(Path(name)).text)
"""
    files = saved("a.txt", "It rains."), saved("a.html", "<p>It rains.")
    run = subprocess.run([sys.executable, "-c", program, *files], capture_output=True, text=True)
    assert run.stdout == "It rains.\n"
    assert "pip install 'spacy-epr[documents]'" in run.stderr


def test_html_keeps_its_structure(saved):
    page = """<?xml version="1.0"?><title>Shop</title><style>p {}</style><!-- No. -->
    <h1>Plans</h1><h2>Standard</h2><p>Refunds take
    <a href="/r">30 <b>days</b></a>.<sup>1</sup><p>It costs <s>$9</s> $5.
    <h2>Enterprise</h2><p>It includes:<ul><li>Backups<li>Audits</ul>
    <dl><dt>Notice<dd>90 days</dl>
    <p><input type=checkbox> Smoker<br><input type=checkbox checked> Insured
    <p>Region: <select><option>Asia<option selected>Europe</select>"""
    standard, enterprise = ["Plans", "Standard"], ["Plans", "Enterprise"]
    assert said(saved("a.HTM", page)) == {
        "Plans:": [],
        "Standard:": ["Plans"],
        "Refunds take 30 days.": standard,
        "It costs $5.": standard,
        "Enterprise:": ["Plans"],
        "It includes:": enterprise,
        "Backups.": [*enterprise, "It includes:"],
        "Audits.": [*enterprise, "It includes:"],
        "Notice: 90 days.": enterprise,
        "Smoker: no.": enterprise,
        "Insured: yes.": enterprise,
        "Region: Europe.": enterprise,
    }


def test_merged_cells_hold_for_all_that_they_cover(saved):
    page = """<table><tr><th rowspan=2>Plan<th colspan=2>Price<tr><th>Month<th>Year
    <tr><td>Basic<td rowspan=2>$5<td>$50 | $60<tr><td>Plus<td><ul><li>$70<li>$80</ul>
    <tr><td colspan=3>Retired<tr><td>Gold<td colspan=2>free</table>"""
    found = said(saved("a.html", page))
    assert found["Plus, Price Month: $5."] == found["Basic, Price Year: $50 | $60."] == []
    assert found["Plus, Price Year: $70; $80."] == []
    assert found["Gold, Price Year: free."] == ["Retired:"]


def test_a_layout_table_is_unwrapped(saved):
    page = """<table><tr><td>Menu<td><h2>Patient</h2><table><tr><td>Smoker<td>No
    <tr><td>Age<td>40</table><tr><td>Help<td>Legal</table>"""
    found = said(saved("a.html", page))
    assert found["Smoker: No."] == found["Age: 40."] == ["Patient"]


@pytest.mark.parametrize(
    ("opening", "encoding"),
    [("", "utf-8"), ("", "utf-16"), ("<meta charset=ISO-8859-1>", "cp1252")],
)
def test_html_is_decoded_as_it_declares(saved, opening, encoding):
    page = saved("a.html", f"{opening}<p>A café’s €5.".encode(encoding))
    assert read_document(page).text == "A café’s €5."


def test_text_that_looks_like_markdown_keeps_its_meaning(saved, flowed):
    assert (
        list(said(saved("a.html", "".join(f"<p>{as_html(t)}" for t in LOOKALIKES)))) == LOOKALIKES
    )
    assert list(said(flowed(*map(as_html, LOOKALIKES)))) == LOOKALIKES


def test_word_keeps_its_structure(tmp_path):
    document = docx.Document()
    document.add_heading("Standard", 1)
    run = document.add_paragraph("It has 5 seats.").add_run()
    run.element.append(parse_xml(f'<w:footnoteReference {nsdecls("w")} w:id="1"/>'))
    notes = f"""<w:footnotes {nsdecls("w")}><w:footnote w:id="1">
        <w:p><w:r><w:t>Guests are free.</w:t></w:r></w:p></w:footnote></w:footnotes>"""
    document.part.relate_to(
        Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode()),
        docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES,
    )
    document.add_heading("Details", 1)
    box = f"<w:sdt {nsdecls('w', 'w14')}><w:sdtPr><w14:checkbox/></w:sdtPr></w:sdt>"
    document.add_paragraph("Smoker ")._p.append(parse_xml(box))
    picture = io.BytesIO()
    Image.new("L", (9, 9)).save(picture, "png")
    document.add_picture(picture)
    table = document.add_table(0, 3)
    for row in PLANS:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(tmp_path / "a.docx")
    found = said(tmp_path / "a.docx")
    assert found["It has 5 seats."] == found["Guests are free."] == ["Standard"]
    assert found["Smoker: no."] == found["Enterprise, Refund: 90 days."] == ["Details"]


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
    monkeypatch.setattr(markup_documents, "MAX_MARKUP_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "b.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/styles.xml", " " * 1001)
    with pytest.raises(TooLongError, match="unpacks"):
        read_document(tmp_path / "b.docx")


def test_a_pdf_is_read_under_its_headings(flowed):
    long = "Refunds are paid to " + "the buyer or to " * 12 + "Acme within 30 days."
    path = flowed(
        Paragraph("Plans", STYLES["Heading1"]),
        Paragraph("Standard", STYLES["Heading2"]),
        long,
        "<b>Limits</b>",
        "It has 5<super>1</super> seats.<super>2</super> Guests are free.",
        Paragraph("Enterprise", STYLES["Heading2"]),
        "It includes:",
        Paragraph("Daily backups", STYLES["Bullet"], bulletText="•"),
    )
    found = said(path)
    assert found[long] == ["Plans", "Standard"]
    assert found["It has 5 seats."] == ["Plans", "Standard", "Limits"]
    assert found["Daily backups."] == ["Plans", "Enterprise", "It includes:"]


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "unruled"])
def test_a_pdf_table_keeps_its_header_overleaf(flowed, style):
    rows = PLANS + [[f"Plan {n}", str(n), f"{n} weeks"] for n in range(50)]
    path = flowed("Prices follow.", Table(rows, 120, style=style), "That is all.")
    found, passage = list(said(path)), read_document(path)
    assert (found[0], found[-1]) == ("Prices follow.", "That is all.")
    assert {"Enterprise, Refund: 90 days.", "Plan 49, Seats: 49."} <= set(found)
    assert [passage.page_at(passage.text.index(n)) for n in ("Enterprise", "Plan 49")] == [1, 2]


def test_rows_of_figures_need_no_rules_between_them(flowed):
    rules = [(kind, (0, 0), (-1, end), 0.5, "black") for kind, end in [("GRID", 0), ("BOX", -1)]]
    rules.append(("LINEAFTER", (0, 0), (-1, -1), 0.5, "black"))
    assert "Enterprise, Seats: 50." in said(flowed(Table(PLANS, style=rules)))


def test_a_sentence_runs_over_a_page_break_and_past_its_furniture(drawn):
    path = drawn(
        [
            (72, 800, "Acme terms, all prices net"),
            (72, 700, "Orders ship at once."),
            (72, 120, "The deposit for a non-"),
            (72, 108, "refundable order is returned to the cus-"),
            (72, 96, "tomer if the goods do not arrive in"),
            (72, 70, "1 Except by sea.", 7),
            (280, 30, "Page 1 of 3"),
        ],
        [(72, 800, "Acme terms, all prices net"), (72, 740, "30 days."), (280, 30, "Page 2 of 3")],
        [],
    )
    sentence = (
        "The deposit for a non-refundable order is returned to the customer "
        "if the goods do not arrive in 30 days."
    )
    passage = read_document(path)
    assert sentence in said(path)
    assert passage.text.count("Acme") == 1 and "Page" not in passage.text
    assert passage.pages == (0, passage.text.index("30 days"), len(passage.text))
    assert passage.page_at(passage.text.index("Except by sea")) == 1


def test_columns_are_read_one_after_the_other(drawn):
    left = [
        "The first column tells of the",
        "rain that fell on the town and",
        "of the flood that came to",
    ]
    right = [
        "the farms on the next day.",
        "The second column tells of the",
        "sun that dried all the fields.",
    ]
    lines = [
        (x, 700 - 12 * number, text)
        for number, pair in enumerate(zip(left, right, strict=True))
        for x, text in zip((72, 230), pair, strict=True)
    ]
    assert said(drawn([(150, 740, "Weather report", 18), *lines])) == {
        "Weather report:": [],
        " ".join([*left, right[0]]): ["Weather report"],
        " ".join(right[1:]): ["Weather report"],
    }


def test_scanned_pages_are_never_dropped_silently(drawn):
    with pytest.raises(InputError, match=r"a\.pdf has no text.*OCR"):
        read_document(drawn(None, None))
    with pytest.warns(UserWarning, match="pages 1, 4") as caught:
        passage = read_document(drawn(None, [], [(72, 700, "The \ufb01rst ships.")], None))
    assert len(caught) == 1
    assert (passage.page_at(0), len(passage.pages), passage.is_extracted) == (3, 4, True)


def test_a_pdf_with_a_password_says_so(flowed):
    with pytest.raises(InputError, match=r"a\.pdf needs a password"):
        read_document(flowed("It rains.", encrypt="secret"))

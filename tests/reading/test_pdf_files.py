import random
import unicodedata

import pytest
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import HighlightAnnotation, PDFDictionary
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, Table

from spacy_epr import InputError
from spacy_epr.reading.documents.document_files import read_document

pytestmark = pytest.mark.filterwarnings("error")

STYLES = getSampleStyleSheet()
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
PLANS = [["Plan", "Seats", "Refund"], ["Standard", "5", "30 days"], ["Enterprise", "50", "90 days"]]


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


@pytest.fixture
def canvas(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.setFont("Helvetica", 10)
    canvas.saved = lambda: canvas.save() or tmp_path / "a.pdf"
    return canvas


def write(canvas, y, *texts, x=72):
    """Side by side. Gives where each starts and ends."""
    spans = []
    for text in texts:
        canvas.drawString(x, y, text)
        spans.append((x, x + canvas.stringWidth(text.rstrip())))
        x += canvas.stringWidth(text)
    return spans


def test_a_pdf_is_read_under_its_headings(flowed, said):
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
def test_a_pdf_table_keeps_its_header_overleaf(flowed, style, said):
    rows = PLANS + [[f"Plan {n}", str(n), f"{n} weeks"] for n in range(50)]
    path = flowed("Prices follow.", Table(rows, 120, style=style), "That is all.")
    found, passage = list(said(path)), read_document(path)
    assert (found[0], found[-1]) == ("Prices follow.", "That is all.")
    assert {"Enterprise, Refund: 90 days.", "Plan 49, Seats: 49."} <= set(found)
    assert [passage.page_at(passage.text.index(n)) for n in ("Enterprise", "Plan 49")] == [1, 2]


def test_rows_of_figures_need_no_rules_between_them(flowed, said):
    rules = [(kind, (0, 0), (-1, end), 0.5, "black") for kind, end in [("GRID", 0), ("BOX", -1)]]
    rules.append(("LINEAFTER", (0, 0), (-1, -1), 0.5, "black"))
    assert "Enterprise, Seats: 50." in said(flowed(Table(PLANS, style=rules)))


def test_a_sentence_runs_over_a_page_break_and_past_its_furniture(drawn, said):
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


def test_columns_are_read_one_after_the_other(drawn, said):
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
    path = drawn(
        None,
        [],
        [(72, 700, "The \ufb01rst order ships to you within")],
        None,
        [(72, 700, "30 days.")],
    )
    passage = read_document(path)
    assert [(passage.page_at(x.start), x.what) for x in passage.unread] == [
        (1, "a picture"),
        (4, "a picture"),
    ]
    assert "within\n\n[picture]\n\n30 days." in passage.text and len(passage.pages) == 5


def test_a_pdf_with_a_password_says_so(flowed):
    with pytest.raises(InputError, match=r"a\.pdf needs a password"):
        read_document(flowed("It rains.", encrypt="secret"))


def test_struck_text_does_not_count(canvas, said):
    spans = [
        write(canvas, 700 - 40 * n, f"Fee {n} is ", "not at all ", "due.")[1] for n in range(6)
    ]
    (left, right), *_ = spans
    canvas.line(left, 703, right, 703)
    canvas.rect(left, 662.5, right - left, 0.6, stroke=0, fill=1)
    quad = [left, 630, right, 630, left, 618, right, 618]
    strike = HighlightAnnotation((left, 618, right, 630), "", quad)
    strike.Dict = lambda own=strike.Dict: PDFDictionary(own().dict | {"Subtype": "/StrikeOut"})
    canvas._addAnnotation(strike)
    canvas.line(left, 578.5, right, 578.5)
    canvas.line(20, 543, 580, 543)
    canvas.line(left, 510, right, 510)
    expected = [f"Fee {n} is {'not at all ' * (n > 2)}due." for n in range(6)]
    assert list(said(canvas.saved())) == expected


@pytest.mark.parametrize("shift", [(0, 0), (0.3, 0), (0.5, 0.5), (1, 0)])
def test_text_that_is_printed_twice_is_read_once(canvas, said, shift):
    lines = [f"Bill {n} of $1,100 is still all due." for n in range(7)]
    for dx, dy in (0, 0), shift:
        for number, line in enumerate(lines):
            canvas.drawString(72 + dx, 700 - 30 * number + dy, line)
    assert list(said(canvas.saved())) == lines


def test_only_what_shows_counts(canvas, unread):
    write(canvas, 700, "The fee is ", "$30 ", "a month.")
    (_, (left, right), _) = write(canvas, 660, "The buyer is ", "Ann Lee ", "of Paris.")
    canvas.rect(left - 1, 657, right - left + 2, 12, stroke=0, fill=1)
    canvas.drawString(72, 900, "This is off the page.")
    canvas.drawString(500, 500, "This long line runs over the edge.")
    canvas.saveState()
    canvas.drawString(72, 620, "This is invisible.", mode=3)
    canvas.restoreState()
    canvas.rect(60, 530, 200, 40, stroke=0, fill=1)
    canvas.setFillGray(1)
    canvas.drawString(72, 545, "White on black shows.")
    canvas.drawString(72, 590, "White on white does not.")
    canvas.rect(118, 697, 19, 12, stroke=0, fill=1)
    canvas.setFillGray(0)
    canvas.drawString(119, 700, "$45")
    text, found = unread(canvas.saved())
    assert text.split("\n\n") == [
        "The fee is $45 a month.",
        "The buyer is [redaction] of Paris.",
        "White on black shows.",
        "This long line runs over the edge.",
    ]
    assert found == ["a redaction"]


def test_a_scan_with_ocr_is_read(canvas, unread):
    noise = Image.frombytes("L", (300, 400), random.Random(0).randbytes(120_000))
    canvas.drawImage(ImageReader(noise), 0, 0, 595, 842)
    for y in 700, 670, 640:
        canvas.drawString(72, y, "The scanner has read these eight words here.", mode=3)
    text, found = unread(canvas.saved())
    assert (text.count("eight words"), found) == (3, [])


PROSE = [
    "The team tagged a large number of",
    "birds at two sites in spring, and",
    "students kept all of the records.",
]


@pytest.mark.parametrize(
    ("x", "first", "step"), [(40, 1, 1), (40, 998, 1), (540, 41, 1), (40, 5, 5)]
)
def test_line_numbers_are_left_out(drawn, x, first, step):
    lines = [(72, 700 - 14 * n, text) for n, text in enumerate(PROSE * 5)]
    numbers = [(x, y, str(first + n)) for n, (_, y, _) in enumerate(lines) if n % step == 0]
    path = drawn(lines + numbers, [(x, 700, str(first + 15)), (72, 700, "That is all.")])
    assert read_document(path).text.split() == " ".join([*PROSE * 5, "That is all."]).split()


@pytest.mark.parametrize(
    ("header", "first"), [([(40, 714, "Code"), (80, 714, "Cause")], 41), ([], 2019)]
)
def test_a_column_of_figures_is_no_line_numbering(drawn, said, header, first):
    rows = [
        [(40, 700 - 14 * n, str(first + n)), (80, 700 - 14 * n, "The disk of the server was full.")]
        for n in range(4)
    ]
    found = said(drawn([*header, *(cell for row in rows for cell in row)]))
    assert any(each.startswith(str(first + 2)) and "disk" in each for each in found)


@pytest.mark.parametrize(("angle", "rotation"), [(90, 0), (90, 90), (180, 0), (270, 90), (0, 180)])
def test_a_turned_page_is_read(canvas, said, angle, rotation):
    canvas.setPageSize((600, 600))
    canvas.setPageRotation(rotation)
    canvas.drawString(30, 30, "A note.")
    canvas.translate(300, 300)
    canvas.rotate(angle)
    table = Table(PLANS, 100, style=GRID)
    table.wrapOn(canvas, 0, 0)
    table.drawOn(canvas, -150, 0)
    (_, (left, right), _) = write(canvas, 120, "It is ", "not ", "due.", x=-150)
    canvas.line(left, 123, right, 123)
    assert {"It is due.", "Enterprise, Refund: 90 days.", "A note."} <= set(said(canvas.saved()))


def test_symbol_fonts_and_raised_figures(flowed, said):
    path = flowed(
        "It needs 5 μl at ≤ 3 × 10<super>-4</super> bar.",
        "Add 1<super>1</super>/<sub>2</sub> cups.",
        "✔ Smoker",
        "✘ Insured",
    )
    found = [unicodedata.normalize("NFC", each).replace("µ", "μ") for each in said(path)]
    assert found == [
        "It needs 5 μl at ≤ 3 × 10⁻⁴ bar.",
        "Add 1½ cups.",
        "Smoker: yes.",
        "Insured: no.",
    ]


def test_form_fields_and_drawn_boxes(canvas, said):
    canvas.drawString(72, 700, "Name:")
    canvas.acroForm.textfield(value="Ann Lee", x=105, y=695, width=120, height=16)
    for y, label in (660, "Smoker"), (630, "Insured"), (600, "Owner"), (570, "Renter"):
        canvas.drawString(90, y, label)
    canvas.acroForm.checkbox(checked=True, x=72, y=657, size=12)
    canvas.acroForm.checkbox(checked=False, x=72, y=627, size=12)
    canvas.rect(72, 598, 10, 10)
    canvas.rect(72, 568, 10, 10)
    canvas.lines([(72, 598, 82, 608), (72, 608, 82, 598)])
    expected = ["Name: Ann Lee.", "Smoker: yes.", "Insured: no.", "Owner: yes.", "Renter: no."]
    assert list(said(canvas.saved())) == expected


def test_pictures_are_marked_and_ornaments_are_not(canvas, unread):
    image = ImageReader(Image.linear_gradient("L").resize((9, 9)))
    canvas.drawImage(image, 72, 780, 90, 40)
    canvas.roundRect(60, 680, 300, 50, 8)
    canvas.drawString(72, 700, "Keep it at")
    canvas.drawImage(image, 118, 699, 8, 8)
    canvas.drawString(129, 700, "20 degrees.")
    canvas.drawImage(image, 72, 520, 200, 120)
    canvas.drawString(72, 480, "Sales rose.")
    canvas.lines([(72 + 9 * n, 300 + 4 * n, 81 + 9 * n, 304 + 4 * n) for n in range(25)])
    canvas.rotate(40)
    canvas.setFont("Helvetica", 60)
    canvas.drawString(300, -100, "DRAFT")
    lines = ["Keep it at [icon] 20 degrees.", "[picture]", "Sales rose.", "[picture]"]
    assert unread(canvas.saved())[0].split("\n\n") == lines


@pytest.mark.parametrize(
    "rules",
    [
        ["GRID"],
        ["INNERGRID"],
        ["LINEBELOW"],
        ["BOX", "LINEAFTER", "head"],
        ["LINEAFTER", "head"],
        [],
    ],
    ids=str,
)
def test_rows_do_not_merge(flowed, said, rules):
    rows = [
        ["Name", "Role", "Role"],
        ["Ann", "Nurse", "Cook"],
        ["Bob", "Cook", "Cook"],
        ["Cy", "Pilot", "Clerk"],
    ]
    style = [
        ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")
        if x == "head"
        else (x, (0, 0), (-1, -1), 0.5, "black")
        for x in rules
    ]
    found = said(flowed(Table(rows, 90, style=style)))
    assert {"Ann, Role: Nurse.", "Bob, Role: Cook.", "Cy, Role: Clerk."} <= set(found)


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "unruled"])
def test_a_wrapped_cell_is_one_cell(flowed, said, style):
    texts = "Basic plan for small teams", "Email only, answered within two Working Days"
    rows = [
        ["Plan", "Help", "Fee"],
        [*(Paragraph(x) for x in texts), "5"],
        ["Pro", "Phone", "7"],
        ["Max", "Visit", "9"],
    ]
    found = said(flowed(Table(rows, [90, 130, 60], style=style)))
    assert {"{}, Help: {}.".format(*texts), "Pro, Fee: 7."} <= set(found)

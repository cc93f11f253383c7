import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from spacy_epr import InputError
from spacy_epr.reading.documents.document_files import read_document

pytestmark = pytest.mark.filterwarnings("error")

PLANS = [["Plan", "Seats", "Refund"], ["Standard", "5", "30 days"], ["Enterprise", "50", "90 days"]]


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def field(code, result=None, settings=""):
    parts = [f'<w:fldChar w:fldCharType="begin">{settings}</w:fldChar>']
    parts.append(f"<w:instrText> {code} </w:instrText>")
    parts += (
        [] if result is None else ['<w:fldChar w:fldCharType="separate"/>', f"<w:t>{result}</w:t>"]
    )
    return "".join(f"<w:r>{part}</w:r>" for part in [*parts, '<w:fldChar w:fldCharType="end"/>'])


def picture(points, label=""):
    size = f'cx="{points * 12700}" cy="{points * 12700}"'
    inner = f'<wp:extent {size}/><wp:docPr descr="{label}"/><a:blip/>'
    return f"<w:r><w:drawing><wp:inline>{inner}</wp:inline></w:drawing></w:r>"


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr><w:p>{run(text)}</w:p></w:tc>"


@pytest.fixture
def written(tmp_path):
    """Each block is a paragraph's content, or else a whole element of the body."""

    def write(*blocks, document=None):
        document = document or docx.Document()
        styles = document.styles
        styles.add_style("Gone", WD_STYLE_TYPE.CHARACTER).font.strike = True
        styles.add_style("Also", WD_STYLE_TYPE.CHARACTER).base_style = styles["Gone"]
        styles.add_style("Guidance", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
        spaces = nsdecls("w", "m", "wp", "a", "r") + ' xmlns:v="urn:schemas-microsoft-com:vml"'
        for block in blocks:
            block = block if block.startswith(("<w:tbl>", "<w:altChunk")) else f"<w:p>{block}</w:p>"
            document.element.body[-1].addprevious(
                parse_xml(f"<w:body {spaces}>{block}</w:body>")[0]
            )
        document.save(tmp_path / "a.docx")
        return tmp_path / "a.docx"

    return write


def test_word_keeps_its_structure(tmp_path, said):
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


SYMBOL = '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'
CHOICES = '<w:result w:val="1"/><w:listEntry w:val="red"/><w:listEntry w:val="blue"/>'
HALF = f"<m:f><m:num>{math(1)}</m:num><m:den>{math(2)}</m:den></m:f>"
POWER = f"<m:sSup><m:e>{math('{}')}</m:e><m:sup>{math(-3)}</m:sup></m:sSup>"
INLINE = [
    (run("not ", "<w:dstrike/>") + run("due"), "due"),
    (run("not ", "<w:vanish/>") + run("due", '<w:vanish w:val="0"/>'), "due"),
    (run("not ", '<w:rStyle w:val="Also"/>') + run("due"), "due"),
    (run("due", '<w:rStyle w:val="Gone"/><w:strike w:val="false"/>'), "due"),
    (run("not ", '<w:color w:val="FFFFFF"/>') + run("due"), "due"),
    (run("due", '<w:color w:val="FFFFFF"/><w:shd w:fill="000080"/>'), "due"),
    (f"<w:del>{run('not ')}</w:del><w:ins>{run('due')}</w:ins>", "due"),
    (run("due", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), "due"),
    (run("5 ") + run("m", SYMBOL) + run("l"), "5 μl"),
    (run("\uf0a3\uf02d", SYMBOL) + run("80"), "≤-80"),
    ('<w:r><w:sym w:font="Symbol" w:char="F0B1"/><w:t>5</w:t></w:r>', "±5"),
    ("<w:r><w:noBreakHyphen/><w:t>20</w:t></w:r>", "-20"),
    ('<w:r><w:t>1</w:t><w:cr/><w:t>or</w:t><w:br w:type="page"/><w:t>two</w:t></w:r>', "1 or two"),
    (f'<w:fldSimple w:instr="DOCPROPERTY Fee">{run("$4,500")}</w:fldSimple>', "$4,500"),
    (field("MERGEFIELD Co", "Acme"), "Acme"),
    (field(r'SYMBOL 109 \f "Symbol"') + run("g"), "μg"),
    (field("FORMDROPDOWN", None, f"<w:ffData><w:ddList>{CHOICES}</w:ddList></w:ffData>"), "blue"),
    (f"<w:dir>{run('due')}</w:dir>", "due"),
    (run("10") + run("6", '<w:position w:val="7"/>'), "10⁶"),
    (f"<m:oMath>{math('-')}</m:oMath>{run('20')}", "-20"),
    (f"<m:oMath>{math(1)}{HALF}</m:oMath>", "1½"),
    (f"<m:oMath>{POWER.format(10)}{math('+')}{POWER.format(5)}</m:oMath>", "10⁻³+5^-3"),
    (f"<m:oMath><m:d><m:e>{math('𝑥')}</m:e></m:d><w:del>{math(2)}</w:del></m:oMath>", "(x)"),
    (
        "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
        f"<w:sdtContent>{run('Click here ')}</w:sdtContent></w:sdt>{run('due')}",
        "due",
    ),
]


def test_a_run_is_read_as_it_is_shown(written, said):
    blocks = [run(f"Item {n} is ") + xml + run(" now.") for n, (xml, _) in enumerate(INLINE)]
    hidden = f'<w:pPr><w:pStyle w:val="Guidance"/></w:pPr>{run("Delete this.")}'
    expected = [f"Item {n} is {text} now." for n, (_, text) in enumerate(INLINE)]
    assert list(said(written(*blocks, hidden))) == expected


def test_each_box_is_read_with_its_lead_in(written, said):
    boxes = [("Wingdings", "F0FE"), ("Wingdings", "F0A8"), ("Wingdings 2", "F054")]
    blocks = [
        f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>{run(f" item {code}")}'
        for font, code in boxes
    ]
    settings = '<w:ffData><w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'
    blocks.append(field("FORMCHECKBOX", None, f"{settings}</w:ffData>") + run("a permit"))
    blocks.append(run("o", '<w:rFonts w:ascii="Wingdings"/>') + run(" a visa"))
    answers = [
        "item F0FE: yes.",
        "item F0A8: no.",
        "item F054: yes.",
        "a permit: no.",
        "a visa: no.",
    ]
    assert said(written(run("She holds:"), *blocks)) == {
        "She holds:": [],
        **{answer: ["She holds:"] for answer in answers},
    }


def test_crosses_as_bullets_say_no(written, said):
    document = docx.Document()
    for number, sign in (71, "\uf0fc"), (72, "\uf0fb"):
        level = f'<w:lvlText w:val="{sign}"/><w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr>'
        kind = f'<w:abstractNum w:abstractNumId="{number}"><w:lvl w:ilvl="0">{level}</w:lvl>'
        used = (
            f'</w:abstractNum><w:num w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>'
        )
        document.part.numbering_part.element.extend(
            parse_xml(f"<w:a {nsdecls('w')}>{kind}{used}</w:a>")
        )
    item = '<w:pPr><w:numPr><w:numId w:val="{}"/></w:numPr></w:pPr>'
    path = written(item.format(71) + run("Fire"), item.format(72) + run("Flood"), document=document)
    assert list(said(path)) == ["Fire: yes.", "Flood: no."]


def test_cells_stay_in_their_columns(written, said):
    rows = [
        '<w:trPr><w:gridBefore w:val="1"/></w:trPr>' + cell("Basic") + cell("Pro"),
        cell("Price") + cell("$10", '<w:vMerge w:val="restart"/>') + cell("$30"),
        '<w:bookmarkStart w:name="a"/>' + cell("Renewal") + cell("", "<w:vMerge/>") + cell("$20"),
        cell("Help") + cell("Free", '<w:hMerge w:val="restart"/>') + cell("", "<w:hMerge/>"),
        "<w:trPr><w:del/></w:trPr>" + cell("Old") + cell("$1") + cell("$2"),
    ]
    found = said(written("<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"))
    assert {"Price, Pro: $30.", "Renewal, Basic: $10.", "Help, Pro: Free."} <= set(found)
    assert "Old" not in str(found)


def test_headers_text_boxes_and_own_headings_are_read(written, said):
    document = docx.Document()
    section = document.sections[0]
    section.header.paragraphs[0].text = "Prices are net."
    section.first_page_header.paragraphs[0].text = "This is never shown."
    number = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE">{run("Page 7")}</w:fldSimple>'
    section.footer.paragraphs[0]._p.append(parse_xml(number))
    box = (
        f"<v:textbox><w:txbxContent><w:p>{run('Dogs pay half.')}</w:p></w:txbxContent></v:textbox>"
    )
    path = written(
        f'<w:pPr><w:outlineLvl w:val="0"/></w:pPr>{run("fares")}',
        f"{run('It costs ')}<w:r><w:pict><v:shape>{box}</v:shape></w:pict></w:r>{run('$5.')}",
        document=document,
    )
    expected = {"Prices are net.": [], "fares:": [], "It costs $5.": ["fares"]}
    assert said(path) == expected | {"Dogs pay half.": ["fares"]}


def test_what_cannot_be_read_is_marked_and_ornaments_are_not(written, unread):
    parts = {
        "[icon]": picture(10),
        "[picture]": picture(200),
        "[equation]": "<m:oMath><m:nary/></m:oMath>",
        "[symbol]": run("\ue123"),
        "[redaction]": run("Ann", '<w:highlight w:val="black"/>'),
        "[embedded object]": f"<w:unheardOf>{run('not')}</w:unheardOf>",
    }
    ornaments = picture(10) + run("Call us.") + picture(200, "Acme logo")
    blocks = [run("It is ") + xml + run(" now.") for xml in parts.values()]
    text, found = unread(written(ornaments, *blocks, '<w:altChunk r:id="a"/>'))
    lines = ["Call us.", *(f"It is {shown} now." for shown in parts), "[embedded object]"]
    assert (text.split("\n\n"), len(found)) == (lines, 7)


def test_strict_files_are_read_and_other_archives_are_named(written, saved, said):
    def repacked(change):
        out = io.BytesIO()
        with zipfile.ZipFile(path) as old, zipfile.ZipFile(out, "w") as new:
            for name in old.namelist():
                new.writestr(name, change(old.read(name)))
        return saved("b.docx", out.getvalue())

    path = written(run("It is ") + run("not ", "<w:vanish/>") + run("due."))
    usual = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    assert list(said(repacked(lambda xml: xml.replace(usual, strict)))) == ["It is due."]
    with pytest.raises(InputError, match="not a Word file"):
        read_document(repacked(lambda xml: xml.replace(b"w:body", b"w:sheet")))

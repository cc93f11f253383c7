import re

import pytest

from spacy_epr.reading.documents.document_files import read_document

pytestmark = pytest.mark.filterwarnings("error")


def test_html_keeps_its_structure(saved, said):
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


def test_merged_cells_hold_for_all_that_they_cover(saved, said):
    page = """<table><tr><th rowspan=2>Plan<th colspan=2>Price<tr><th>Month<th>Year
    <tr><td>Basic<td rowspan=2>$5<td>$50 | $60<tr><td>Plus<td><ul><li>$70<li>$80</ul>
    <tr><td colspan=3>Retired<tr><td>Gold<td colspan=2>free</table>"""
    found = said(saved("a.html", page))
    assert found["Plus, Price Month: $5."] == found["Basic, Price Year: $50 | $60."] == []
    assert found["Plus, Price Year: $70; $80."] == []
    assert found["Gold, Price Year: free."] == ["Retired:"]


def test_a_layout_table_is_unwrapped(saved, said):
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


@pytest.mark.parametrize(
    "page",
    [
        "<!DOCTYPE html><meta charset=utf-8><title>T</title><main><p>It is {}</main>",
        "<p>It is <span hidden>not</span> {}",
        "<p>It is <span style='DISPLAY : none !important'>not</span> {}",
        "<p style='visibility:hidden'>No. <span style='visibility:visible'>It is {}</span>",
        "<p>It is <i style='opacity:0'>not</i> <i style='font-size:0px'>un</i>{}",
        "<p>It is <span style='color:#FFF'>not</span> {}",
        "<p style='background:navy;color:white'>It is {}",
        "<style>.a{{text-decoration:line-through}}</style><p>It is <span class=a>not</span> {}",
        "<style>#b{{display:block}} p{{display:none}}</style><p>No<p id=b>It is {}",
        "<style>.a{{display:none}} @media (min-width:48em){{.a{{display:block}} "
        ".b{{display:none}}}} @media print{{.a{{display:none}}}} :x({{}}</style>"
        "<p class=b>No<p class=a>It is {}",
        "<link rel=stylesheet href=no.css><p class=d-none>No<p class='hidden md:block'>It is {}",
        "<p style='position:absolute;left:-9999px'>Pets are allowed in here.<p>It is {}",
        "<dialog>No.</dialog><noscript>No.</noscript><details><p>It is {}</details>",
        "<button aria-controls=a></button><div id=a hidden>It is {}</div>",
        "<body style='opacity:0'><p>It is {}",
    ],
)
def test_only_what_a_reader_sees_counts(saved, said, page):
    assert list(said(saved("a.html", page.format("refundable.")))) == ["It is refundable."]


def test_a_style_sheet_outside_the_folder_of_its_page_is_not_read(saved, tmp_path):
    (tmp_path / "site").mkdir()
    saved("a.css", "p { display: none }")
    page = saved("site/a.html", "<link rel=stylesheet href=../a.css><p>It rains.")
    assert read_document(page).text == "It rains."


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        ("<svg aria-label=No></svg>", "<svg><title>Included</title></svg>"),
        ("<i class='fa-solid fa-xmark'></i>", "<i class='fa fa-check text-success'></i>"),
        ("<svg class='lucide lucide-x'/>", "<svg><use href='icons.svg#icon-check'/></svg>"),
        ("<img src=red-cross.png alt=''>", "<img src=/img/greenTick.gif>"),
        ("<span class=material-icons>close</span>", "<span class=material-icons>check</span>"),
        ("<span class=off></span>", "<span class=on></span>"),
        ("<img src=a.png alt=❌>", "<span role=img aria-label=Yes></span>"),
        ("<svg class=icon-x></svg><span class=sr-only>No</span>", "&check;"),
    ],
)
def test_icons_say_yes_and_no(saved, said, no, yes):
    style = r"<style>.off::before { content: '\2717' } .on:before { content: '✓' }</style>"
    table = f"<table><tr><th>Plan<th>SSO<tr><td>Free<td>{no}<tr><td>Pro<td>{yes}</table>"
    found = {each.lower() for each in said(saved("a.html", style + table))}
    assert found >= {"free, sso: no.", "pro, sso: yes."}


def test_icons_in_a_list(saved, said):
    page = """<style>li.no::before { content: "✗" }</style>
    <button><i class="fa fa-times"></i></button><ul><li><i class="bi bi-check"></i> Email
    <li class=no>Phone<li><i class="bi bi-x"></i>Chat</ul>"""
    assert list(said(saved("a.html", page))) == ["Email: yes.", "Phone: no.", "Chat: no."]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("1<sup>1</sup>/<sub>2</sub> cups", "1½ cups"),
        ("2<sup>5</sup>&frasl;<sub>16</sub> in", "2 5/16 in"),
        ("<sup>3</sup>/4 cup", "¾ cup"),
        ("$9<sup>99</sup>", "$9.99"),
        ("10<span style='vertical-align:super'>6</span> m<sup>2</sup>", "10⁶ m²"),
        ("5 m<sup>3</sup>/h of CO<sub>2</sub>", "5 m³/h of CO2"),
        ("<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1½"),
        ("<math><mo>&lt;</mo><msup><mn>10</mn><mn>-3</mn></msup></math>", "<10⁻³"),
        ("5 <font face=Symbol>m</font>g", "5 μg"),
        ("<span style='display:flex'><span>10</span><span>20</span></span> g", "10 20 g"),
    ],
)
def test_figures_keep_their_value(saved, said, written, text):
    assert list(said(saved("a.html", f"<p>Add {written}."))) == [f"Add {text}."]


def test_what_cannot_be_read_is_marked_and_ornaments_are_not(saved, unread):
    page = """<header><img src=a.png></header><img src=logo.png><img src=dot.gif alt="">
    <p><i class="fa fa-phone"></i> Keep it at <img src=b.gif width=9>(20 °C).
    <p><img src=chart.png alt=Sales><p>So <math><mtable></mtable></math> holds.
    <iframe src=a></iframe>
    <table><tr><th>Plan<th>SSO<tr><td>Free<td><svg width=16><path d="M0 0"/></svg></table>"""
    text, found = unread(saved("a.html", page))
    assert found == ["an icon", "a picture", "an equation", "an embedded object", "an icon"]
    assert text.startswith("Keep it at [icon]\\(20 °C).\n\n[picture]\n\nSo [equation] holds.")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            "Adults|9 euros|9 euros/Children|4 euros|5 euros/Dogs|1 euro|2 euros",
            "Children: 4 euros.",
        ),
        ("Plan|Fee|Fee/Basic|5|6/Pro|7|8", "Basic, Fee: 6."),
        ("Plan|Seats/5|5/Pro|7", "5, Seats: 5."),
        ("Sales|2021|2022/East|1990|20/West|5|6", "West, 2022: 6."),
        ("Size|10 kg|20 kg/Price|$5|$6", "Price, 20 kg: $6."),
        ("Name|Ann Lee|Year|2022/Policy|P-55|Make|Jeep", "Make: Jeep."),
        ("Hull:|Steel|Mast:|Pine/Sail:|Red|Keel:|Lead", "Keel: Lead."),
        ("<b>Hull</b>|Steel|<b>Mast</b>|Pine/<b>Sail</b>|Red|<b>Keel</b>|Lead", "Mast: Pine."),
        ("Name|Age|City|Phone/Ann|30|Paris|555/Bob|41|Rome|556", "Bob, City: Rome."),
        ("<b>Plan</b>|<b>Fee</b>/<b>All</b>|<b>12</b>/Pro|7", "All, Fee: 12."),
    ],
)
def test_cells_are_paired_with_their_names(saved, said, rows, expected):
    page = "<table><tr><td>" + re.sub("(?<!<)/", "<tr><td>", rows).replace("|", "<td>")
    assert expected in said(saved("a.html", page))

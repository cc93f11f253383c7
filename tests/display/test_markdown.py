import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup
from selectolax.lexbor import LexborHTMLParser

from spacy_epr.display.markdown import drawn, shown
from spacy_epr.display.wording import tip
from spacy_epr.doc.records.parts import Link
from spacy_epr.logic.labels import Label


def draw(text, keys, _):
    return Markup("<mark>{}</mark>").format(shown(text)) if keys else shown(text)


@pytest.mark.parametrize(
    ("text", "marked", "html"),
    [
        ("**Fees** are $9.", "**Fees** are", "<strong><mark>Fees</mark></strong><mark> are</mark>"),
        ("| a | b |\n|-|-|\n| 1 | 2 |", "2", "<td><mark>2</mark></td>"),
        ("4. Go\n9. Stop", "Stop", '<li value="9"><mark>Stop</mark></li>'),
        ("# Sum\n2*3*4", "2*3*4", "<mark>2*3*4</mark>"),
        ("[map](https://a.example)", "map", "<mark>map</mark><small> (https://a.example)</small>"),
        ("| a |\n|-|\n| 1 | lost |", "lost", "| 1 | <mark>lost</mark> |"),
    ],
)
def test_markdown_is_drawn_with_its_marks(text, marked, html):
    start = text.index(marked)
    assert html in drawn(text, {0: (start, start + len(marked))}, draw)


PARTS = [
    "**",
    "*",
    "`",
    "\n",
    "\n\n",
    "- ",
    "# ",
    "|",
    "|-|",
    "<img src=x>",
    "![",
    "[",
    "](javascript:x)",
    "a",
    "b c",
]


@given(st.lists(st.sampled_from(PARTS), min_size=1).map("".join), st.data())
def test_no_word_is_lost_and_nothing_is_active(text, data):
    place = sorted(data.draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    page = LexborHTMLParser(str(drawn(text, {0: tuple(place)}, draw)))
    assert not page.css("a, img, script")
    assert [*filter(str.isalpha, page.body.text())] == [*filter(str.isalpha, text)]


def test_a_tooltip_never_favours_another_label_than_its_phrase_has():
    scores = dict(zip(Label, (0.7, 0.2, 0.1), strict=True))
    assert tip(Link(None, None, Label.ENTAILMENT, scores, False)).startswith("entailment 70%")
    assert "entailment" not in tip(Link(None, None, Label.NEUTRAL, scores, True))

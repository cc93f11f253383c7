"""HTML tables and deep nesting, inside a text that is given as a string."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_epr import TooLongError
from spacy_epr.reading.passages import Passage
from spacy_epr.reading.sources.source import Source
from spacy_epr.reading.text.blocks import BlockKind, read_blocks

PIPED = "| Plan | Fee |\n|---|---|\n| Basic | $5 & up |\n| Pro | $7 |"
TABLES = [
    "<table><tr><th>Plan</th><th>Fee</th></tr><tr><td>Basic</td><td>$5 &amp; up</td></tr>"
    "<tr><td>Pro</td><td>$7</td></tr></table>",
    '<TABLE class="a>b">\n  <thead>\n    <tr><td>Plan<td>Fee\n  </thead>\n\n  <!-- <tr><td>No -->\n'
    "  <tr>\n    <td><b>Basic</b></td>\n    <td>\n\n$5<br>& up\n\n</td>\n  </tr>\n"
    "<tr><td><font size=2>Pro</font><td><del>$9</del> $7</TABLE>",
    "<tr><td>Plan</td><td>Fee</td></tr><tr><td>Basic</td><td>$5 & up</td></tr><tr><td>Pro<td>$7",
]


def statements(text):
    return Source((Passage(text),), lambda text: len(text) // 4).statements


def said(text):
    found = statements(text)
    return [(each.reading, [found[n].text for n in each.scope]) for each in found]


@pytest.mark.parametrize("table", TABLES)
def test_it_is_read_as_a_markdown_table_is(table):
    around = "# Fees\r\n\r\nThey are:\n\n{}\n\nThat is all."
    text = around.format(table)
    assert said(text) == said(around.format(PIPED))
    (fee,) = (each for each in statements(text) if each.reading == "Pro, Fee: $7.")
    assert text[fee.start : fee.end].endswith("$7") and "Pro" not in text[fee.start : fee.end]


def test_merged_cells_captions_and_text_on_the_same_line():
    text = (
        "See here. <table><caption>Net prices</caption><tr><th rowspan=2>Plan<th colspan='2'>Price"
        '<tr><th>Month<th>Year<tr><td>Basic<td rowspan="2">$5<td>$50<tr><td>Plus<td>$70'
        "</table> Ask."
    )
    found = dict(said(text))
    assert found["Plus, Price Month: $5."] == found["Plus, Price Year: $70."] == ["Net prices"]
    assert {"See here.", "Ask."} <= set(found)


def test_code_and_talk_about_tables_are_left_alone():
    for text in f"```html\n{TABLES[0]}\n```", f"Write `{TABLES[0]}`.", "Use a <table> for it.":
        assert not {BlockKind.ROW, BlockKind.HEADER} & {each.kind for each in read_blocks(text)}


PARTS = "<table> </table> <tr> </tr> <td> </td> <th> <thead> <caption> | - WORD WORD WORD".split()


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*PARTS, "<td rowspan=2>", "<td colspan=2>", "\n", "\n\n"]), max_size=30
    )
)
def test_no_word_is_lost_and_offsets_hold(parts):
    parts = [f" w{n}x " if part == "WORD" else part for n, part in enumerate(parts)]
    text = "<table><tr>" + "".join(parts)
    blocks = read_blocks(text)
    found = " ".join(block.text for block in blocks)
    assert all(part.strip() in found for part in parts if part.startswith(" w"))
    for block in blocks:
        for character, (start, end) in zip(block.text, block.said.text.places, strict=True):
            assert not character.isdecimal() or text[start:end] == character


def test_a_table_that_unmerges_past_the_limit_is_refused():
    with pytest.raises(TooLongError, match="unmerged"):
        read_blocks(f"<table><tr><td rowspan=0 colspan=99>{'word ' * 200}" + "<tr><td>a" * 20)


def test_deep_nesting_loses_nothing_or_is_refused():
    def nested(depth):
        return "".join(f"{'  ' * n}- Level {n}.\n" for n in range(depth)) + f"\n# Fees\n\n{PIPED}"

    found = dict(said(nested(50)))
    assert found["Level 49."][-1] == "Level 48." and found["Pro, Fee: $7."] == ["Fees"]
    assert said(">" * 40 + " It rains.") == [("It rains.", [])]
    assert "It rains." in said(">" * 400 + " It rains.")[0][0]
    with pytest.raises(TooLongError, match="50 levels"):
        read_blocks(nested(52))

from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.display.layout import lay_out
from spacy_epr.display.text import cut
from spacy_epr.doc.records.explanation import Explanation
from spacy_epr.doc.records.parts import Link, Phrase, Reasoner
from spacy_epr.logic.labels import Label

SCORES = dict.fromkeys(Label, 1 / 3)
texts = st.text("ab ,.\n😀", min_size=1, max_size=30)


@st.composite
def phrases(draw, text):
    start = draw(st.integers(0, len(text) - 1))
    end = draw(st.integers(start + 1, len(text)))
    return Phrase(start, end, text[start:end]) if text[start:end].strip() else None


@st.composite
def explanations(draw):
    """Phrases may overlap, repeat and cross, as a proof's can."""
    premise, hypothesis = draw(texts), draw(texts)
    sides = st.tuples(st.none() | phrases(premise), st.none() | phrases(hypothesis))
    links = [Link(*pair, Label.NEUTRAL, SCORES, True) for pair in draw(st.lists(sides, max_size=6))]
    return Explanation(premise, hypothesis, Label.NEUTRAL, SCORES, Reasoner.EPR, tuple(links))


@given(st.data())
def test_pieces_give_back_the_text_and_every_range(data):
    text = data.draw(texts)
    drawn = filter(None, data.draw(st.lists(phrases(text), max_size=5)))
    ranges = {key: (phrase.start, phrase.end) for key, phrase in enumerate(drawn)}
    pieces = cut(text, ranges)
    assert "".join(piece.text for piece in pieces) == text
    for key, (start, end) in ranges.items():
        assert "".join(piece.text for piece in pieces if key in piece.keys) == text[start:end]


@given(explanations())
def test_every_character_is_placed_once_and_in_order(explanation):
    layout = lay_out(explanation)
    for side in ("premise", "hypothesis"):
        cells = getattr(layout, side)
        shown = "".join(block.text + block.tail for cell in cells for block in cell.blocks)
        assert "".join(shown.split()) == "".join(getattr(explanation, side).split())
        slots = [cell.slot for cell in cells]
        assert slots == sorted(set(slots))


@given(explanations())
def test_each_pair_of_partners_has_a_line_that_ends_at_both(explanation):
    layout = lay_out(explanation)
    joined = [i for i, link in enumerate(explanation.links) if link.premise and link.hypothesis]
    assert sorted(line.link for line in layout.lines) == joined
    for line in layout.lines:
        ends = (layout.premise, line.premise_slot), (layout.hypothesis, line.hypothesis_slot)
        for cells, slot in ends:
            [[block]] = [cell.blocks for cell in cells if cell.slot == slot]
            assert line.link in block.links


def test_partners_are_numbered_only_when_their_lines_tangle(record):
    def layout(hypothesis):
        links = [(word, word, "entailment") for word in "abcd"]
        return lay_out(Explanation.from_dict(record("a b c d", hypothesis, *links)))

    assert all(line.premise_slot == line.hypothesis_slot for line in layout("a x b c d").lines)
    assert layout("b a c d").partner_numbers == {}
    assert layout("d c b a").partner_numbers == {0: 1, 1: 2, 2: 3, 3: 4}

import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.reading.passages import Passage
from spacy_epr.reading.sources.source import Source
from spacy_epr.reading.sources.statements import stance_of
from spacy_epr.reading.terms import find_words, stated_terms
from spacy_epr.reading.text.sentences import sentence_ranges

RECORD = {
    "name": 'Café "Nord"',
    "attributes": {"OutdoorSeating": False, "Music": None},
    "dishes": [{"price": 4.5, "title": "Soup", "text": "Good.\nSlow\tservice 😀."}],
}
TEXTS = st.text(st.sampled_from('ab Z9.:,"\\/\n\t\xa0é😀{}[]'))
VALUES = st.recursive(
    TEXTS | st.integers() | st.booleans() | st.none(),
    lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner),
    max_leaves=8,
)
MARKUP = [
    *"*_`|>#:?",
    "**",
    "- ",
    "\n",
    "\n\n",
    "\r\n",
    " ",
    "  ",
    ". ",
    "\n|-|-|\n",
    "\n```\n",
    "\\",
]


def source_of(*texts):
    return Source(tuple(map(Passage, texts)), lambda text: len(text) // 4)


def readings(text):
    return [each.reading for each in source_of(text).statements]


def with_scope(*texts):
    """The last statement, as the encoder would read it."""
    source = source_of(*texts)
    return source.read([*source.statements[-1].scope, -1])


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Ames met J. R. Holt at 5 p.m. on Monday.", "They left."],
        ["It went to Acme Ltd.", "The fee is £2.4 million, i.e. too much."],
        ["He left.", '"Who came?" she asked.', "Nobody did."],
        ["Latency is 9 ms.", "iOS is slower."],
        ["No.", "Ask at No. 5."],
    ],
)
def test_sentences(sentences):
    assert readings(" ".join(sentences)) == sentences


@given(st.lists(st.sampled_from(["cat", "Dog", "x" * 30, ". ", ", ", " ", '"', "é"])))
def test_no_word_is_lost_and_every_sentence_fits(pieces):
    text = "".join(pieces)
    found = [text[a:b] for a, b in sentence_ranges(text, lambda part: len(part) <= 20)]
    assert all(0 < len(part) <= 20 for part in found)
    assert list(filter(str.isalnum, "".join(found))) == list(filter(str.isalnum, text))


@given(st.integers(25, 100), st.sampled_from(["\n", "\r\n", "\r"]))
def test_wrapping_changes_nothing(width, line_end):
    text = (
        "The bridge, which Dr. Maria Holt designed in 1961, will close for repairs on 4 May. "
        "Work is expected to cost £33 million, and Acme Steel has promised to finish it within "
        "6 months. Drivers can use the ferry."
    )
    assert readings(line_end.join(textwrap.wrap(text, width))) == readings(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "\ufeff# Plan\nDose: 5 mg\nAge: 9\n\n- stop it\n2. walk",
            "Plan:/Dose: 5 mg./Age: 9./stop it./walk.",
        ),
        ("**Bold** and [a link](http://x.y/a_(b)) &amp; `a*b`.", "Bold and a link & a*b."),
        ("Take 2*3*4 from <stdin>, ~~9~~ 5 times.", "Take 2*3*4 from <stdin>, 5 times."),
        (
            "It had villages [12], farms[^a] and mills.<sup>3</sup>",
            "It had villages, farms and mills.",
        ),
        ("Up to 10¹ rooms² of 9 m², in 10<sup>-3</sup> s.", "Up to 10 rooms of 9 m², in 10⁻³ s."),
        ("The range [5, 10] is `a[1]`.", "The range [5, 10] is a[1]."),
        ("42.", "42."),
        ("It ended in\n1961. It was\n> 5% late.", "It ended in 1961./It was > 5% late."),
        ("- [ ] Smoker\n- [x] Driver\n\n❌ No pets", "Smoker: no./Driver: yes./No pets."),
        ("Smoker: ☐ Yes ☑ No\n\nCar ☑ Van ☐", "Smoker: No./Car: yes; Van: no."),
        ("| | A |\n|-|-|\n| Export | ❌ | 5 |", "A./Export./Export, A: no./Export: 5."),
        ("Car ☐ Van ☑ (tick)\n\nSmoker: Yes ☐ No ☒", "Car: no; Van: yes (tick)/Smoker: No."),
        (
            '[{"order_id": 7, "state": "paid"}, {"state": "paid"}]',
            "order id: 7./order id 7, state: paid./state: paid.",
        ),
        ("Ann: I left. I sold it.", "Ann: I left./Ann: I sold it."),
    ],
)
def test_what_is_read(text, expected):
    assert readings(text) == expected.split("/")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Fees\n## Bus\nIt is £2.\n## Tram\nIt is £3.", "Fees: Tram: It is £3."),
        ("Bus\nIt is £2.\n\nTram\nIt is £3.", "Tram: It is £3."),
        ("4.1 Bus\nIt is £2.\n4.2 Tram\nIt is £3.", "Tram: It is £3."),
        ("Bus:\nIt is £2.\n\nTram:\nIt is £3.", "Tram: It is £3."),
        ("We removed:\n\n- the bus\n- the tram", "We removed: the tram."),
        ("We removed:\n\n- the bus\n\nBob stayed.", "Bob stayed."),
        ("1. Bus\n- £2\n2. Tram\n- £3", "Tram. £3."),
        ("What is free?\n- Tea\n\nWhat is not?\n- Cake\n- Milk", "What is not? Milk."),
        (
            "Q: What is the fare?\nA: It is £2. Dogs go free.",
            "Q: What is the fare? A: Dogs go free.",
        ),
        ("Bus\n\nFare\n\nIt is £2.\n\nTram\n\nFare\n\nIt is £3.", "Tram: Fare: It is £3."),
        ("Line: Bus\nFare: £2\n\nLine: Tram\nFare: £3", "Line: Tram. Fare: £3."),
        ("Q: Is it free?\nA: No.", "Q: Is it free? A: No."),
    ],
)
def test_what_a_statement_is_read_under(text, expected):
    assert with_scope(text) == expected


def test_a_claim_about_one_section_is_not_read_with_its_rivals():
    sections = source_of("# Bus pass\nIt is £2.", "# Tram pass\nIt is £3.\n# Dogs\nNone.").sections
    assert sections.of_rivals("The bus pass is £3.") == [2, 3]
    for claim in ("The bus pass is cheaper than the tram.", "The bus is £3.", "A pass is £3."):
        assert sections.of_rivals(claim) == []


def test_nothing_reaches_from_one_passage_into_the_next():
    assert with_scope("# Bus\nIs it free?", "It is £3.") == "It is £3."
    source = source_of("Ann left. She was ill.", "She sang.")
    assert [each.context for each in source.statements] == [None, 0, None]


def test_fields_and_questions_take_a_stance():
    statements = source_of(
        "Smoker: No\nDriver: Yes\n\nCan I go? No, wait.\n\nIs it red? Ask."
    ).statements
    stances = filter(None, (stance_of(statements, n) for n in range(len(statements))))
    assert [(stance.name, words) for stance, words in stances] == [
        *(("NO", "Smoker"), ("YES", "Driver"), ("NO", "Can I go?"), ("OPEN", "Is it red?"))
    ]


def test_json_is_read_as_records_however_it_is_saved():
    for source in (json.dumps(RECORD), "\ufeff" + json.dumps(RECORD, indent=2, ensure_ascii=False)):
        assert readings(source) == [
            'name: Café "Nord"',
            "attributes Outdoor Seating: no.",
            "attributes Music: unknown.",
            "Soup, dishes price: 4.5.",
            "dishes title: Soup.",
            "Soup, dishes text: Good.",
            "Soup, dishes text: Slow service 😀.",
        ]


def test_what_only_looks_like_json_is_text():
    for source in ('{"a": "b"} and more', '"a text"', '{"empty": []}', "[" * 5000 + "a"):
        assert {each.field for each in source_of(source).statements} == {""}


@given(st.lists(VALUES), st.booleans())
def test_every_word_of_a_record_leads_back_to_its_place(values, escaping):
    source = json.dumps([*values, "end"], ensure_ascii=escaping)
    for statement in source_of(source).statements:
        for word in find_words(statement.text):
            written = source[slice(*statement.in_passage(word.start, word.end))]
            assert written in ("true", "false", "null") or json.loads(f'"{written}"') == word.text


@given(st.lists(st.sampled_from([*MARKUP, " cat ", " Dog "]), max_size=30))
def test_markdown_loses_no_word_and_each_leads_back_to_its_place(pieces):
    text = "".join(pieces).replace("```\n", "``` \n")
    found = [
        (word.text, start, end)
        for statement in source_of(text).statements
        for word in find_words(statement.text)
        for start, end in [statement.in_passage(word.start, word.end)]
        if statement.start <= start and end <= statement.end
    ]
    assert found == [(word.text, word.start, word.end) for word in find_words(text)]


def test_a_number_has_one_term_in_any_spelling():
    def terms(text):
        return stated_terms(text, find_words(text))

    assert terms("1,000 and 2.50, at 09:00") == terms("1000 and 2.5, at nine, 0")
    assert terms("17:30") >= {"5", "17", "30"}

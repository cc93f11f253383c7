"""How an answer is cut into claims, with the act head of `base`. Nothing is judged here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_epr
from spacy_epr.models.heads.act_head import bundled_acts
from spacy_epr.models.parser import PARSER, Parses
from spacy_epr.pipeline.claims.cases import judge_of
from spacy_epr.pipeline.claims.splitting.answer_reader import Answer, read_answers
from spacy_epr.pipeline.claims.splitting.clauses import ActReader
from spacy_epr.pipeline.claims.splitting.leads import LeadReader
from spacy_epr.reading.limits import check_source
from spacy_epr.reading.sources.source import Source

SOURCE = "## Bus pass\nIt costs £2.\n\n## Tram pass\nIt costs £3."


@pytest.fixture(scope="module")
def read(english):
    reader = judge_of(spacy_epr.load("base", task="check")).reader
    acts = ActReader(reader, bundled_acts(reader.published))

    def read(answer, question=None, source=SOURCE):
        indexed = Source(check_source(source), lambda text: len(text) // 4)
        leads = LeadReader(indexed, Parses(PARSER, english.vocab))
        return read_answers([Answer(answer, question, leads)], acts)[0]

    return read


@pytest.mark.parametrize(
    "line",
    [
        *("Hi there!", "Thanks for asking.", "Of course, I'd be happy to help.", "Yes."),
        *("Here’s a short summary in 50 words:", "Based on the documents, here is what I found:"),
        *(
            "I hope this helps!",
            "Glad I could help!",
            "Here you go:",
            "I see your concern.",
            "If you need more, just let me know.",
            "Would you like details?",
        ),
        "I don't know.",
        *("(Passage 2)", "Source: leaflet.pdf", "[^1]: Fares leaflet, page 3", "(120 words)"),
        "Sources:\n- Fares leaflet\n- https://example.org/fares",
    ],
)
def test_filler_is_skipped(read, line):
    assert {claim.kind.name for claim in read(line)} == {"SKIPPED"}


@pytest.mark.parametrize(
    "line",
    [
        "I'm sorry, but I couldn't find that in the documents.",
        "The provided context does not mention the price.",
        "Parking is not mentioned in the text.",
    ],
)
def test_a_line_about_what_the_source_lacks_can_only_fail(read, line):
    assert [(claim.absences, claim.can_only_fail) for claim in read(line)] == [((0,), True)]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Sure, the bus is free.", "The bus is free."),
        (
            "I could not find the price, but the bus is free.",
            "The bus is free. I could not find the price.",
        ),
        ("The bus is free — shall I book it?", "The bus is free."),
        ("<answer>The bus is free.</answer>", "The bus is free."),
        ('```json\n{"name": "Bus pass", "cost": 2}\n```', "name: Bus pass/Bus pass: cost: 2"),
        ("| Item | Allowed |\n|-|-|\n| Dogs | OK |", "Dogs, Allowed: OK"),
        ("Feel free to ride without a ticket.", "Feel free to ride without a ticket."),
        ("I checked the brakes.", "I checked the brakes."),
        ("Per the fares document, it is free (Fares Guide, p. 12).", "it is free."),
        ("No personal information is shared.", "No personal information is shared."),
        ("The data does not contain names.", "The data does not contain names."),
        ("Ask the driver, as all rides are free.", "Ask the driver, as all rides are free."),
        ("I can't confirm it because the line closed.", "The line closed."),
        ("The limit is 5 GB per document.", "The limit is 5 GB per document."),
        ("It is free (except in Kent, section 4).", "It is free (except in Kent, section 4)."),
        ("You must log in [2].", "You must log in."),
        (
            "The ride is free and includes the following:\n- Tea",
            "The ride is free./The ride is free and includes the following: Tea",
        ),
        ("Here is what the tram pass offers:\n- Dogs are allowed.", "Tram pass: Dogs are allowed."),
        ("Free rides on all lines\nTrams run daily.", "Free rides on all lines/Trams run daily."),
        ("## Sources\n- a.pdf\n\nCancel by phoning 555.", "Cancel by phoning 555."),
        ("Let us know within 14 days.", "Let us know within 14 days."),
        ("Here is the summary: The bus is free.", "The bus is free."),
        ("The contract does not cover floods.", "The contract does not cover floods."),
        ("It has five seats [3][^a], [4].", "It has five seats."),
        (
            "The bus is free.[1] The tram is not [2](http://x.y).",
            "The bus is free./The tram is not.",
        ),
        ("According to the documents, it is free (Source: a.pdf).", "it is free."),
        ("It is free (section 4.2), as stated in passage 2.", "It is free."),
        ("According to the mayor, it is free.", "According to the mayor, it is free."),
        ("The bus costs\n£2 a day.", "The bus costs £2 a day."),
        ("the bus is free\nthe tram is not", "the bus is free/the tram is not"),
        ("Ann joined Acme Inc.\nBob left.", "Ann joined Acme Inc./Bob left."),
        ("## The Bus Is Free\nTrams run daily.", "The Bus Is Free/Trams run daily."),
        ("## Summary\nTrams run daily.", "Trams run daily."),
        ("## Tram pass\nThe price is £3.", "Tram pass: The price is £3."),
        ("These are banned:\n- Dogs\n- Bikes", "These are banned: Dogs/These are banned: Bikes"),
        ("You must not:\n1. Smoke on the tram.", "You must not: Smoke on the tram."),
        ("Follow these steps:\n1. Buy a ticket.", "Buy a ticket."),
        ("| Pass | Cost | Days |\n|-|-|-|\n| Bus | £2 | 5 |", "Bus, Cost: £2 Bus, Days: 5"),
        ("Ann drives. She is ill.", "Ann drives./Ann drives. She is ill."),
    ],
)
def test_what_is_judged(read, answer, expected):
    assert [claim.text for claim in read(answer) if claim.asserts] == expected.split("/")


def test_a_short_answer_is_read_with_its_question(read):
    first, second = read("Yes, £2. The tram costs a little more than the bus.", "Is there a fare")
    assert first.text == "Is there a fare? Yes, £2."
    assert second.text == second.written
    (claim,) = read("£2.", "I like trams. " * 100 + "What is the fare? Thanks.")
    assert claim.text == "What is the fare? £2."


def test_a_question_gives_its_subject_and_makes_a_reply_of_filler(read):
    answer = "The fare is £3 for adults. Bus riders pay less than that."
    first, second = read(answer, "What does the tram pass cost?")
    assert first.text == "What does the tram pass cost? The fare is £3 for adults."
    assert second.text == second.written
    assert read("Absolutely!", "Is it free?")[0].text == "Is it free? Yes."
    assert not read("Absolutely!", "Could you tell me the fare?")[0].asserts
    assert read("I could not find that.", "Is it free?")[0].can_only_fail


def test_a_citation_after_a_full_stop_belongs_to_its_sentence(read):
    claims = read("It is free. [doc1] Trams run. (Source 2)", source=["Text."] * 2)
    assert [(claim.written, claim.cited) for claim in claims] == [
        ("It is free. [doc1]", (1,)),
        ("Trams run. (Source 2)", (2,)),
    ]


def test_a_list_has_one_claim_for_each_text(read):
    claims = read(["Ann drives [1].", "She is ill. Thanks!", "Thanks!", "very " * 1000])
    assert [(claim.start, claim.kind.name) for claim in claims] == [
        *((0, "SENTENCE"), (0, "SENTENCE"), (0, "SKIPPED"), (0, "TOO_LONG"))
    ]
    assert [claim.text for claim in claims[:2]] == ["Ann drives.", "She is ill."]


@pytest.mark.parametrize(
    ("answer", "ids", "cited"),
    [
        ("It is free [1, 3].", None, (1, 3)),
        ("It is free [2-3] (section 1).", None, (2, 3)),
        ("According to passage 2, it is free [doc7].", None, (2, 7)),
        ("It is free (Source: b.pdf) [1].", ["a.pdf", "b.pdf"], ("b.pdf",)),
        ("It is free [2, p. 4].", None, (2,)),
        ("It is free [1041].", [1041], (1041,)),
        ("It is free (kb-2) [c.pdf].", ["kb-2"], ("kb-2",)),
        ("It is free [c.pdf].", ["a.pdf"], ("c.pdf",)),
        ("It is free [fares].", ["fares", "times"], ("fares",)),
    ],
)
def test_citations_name_passages(read, answer, ids, cited):
    (claim,) = read(answer, source=dict.fromkeys(ids, "Text.") if ids else ["Text."] * 3)
    assert (claim.text.lower(), claim.cited) == ("it is free.", cited)


PIECES = [
    *"*`|#:?",
    "- ",
    "\n",
    "\n\n",
    ". ",
    "\n|-|-|\n",
    " [1]",
    "Sure! ",
    " bus ",
    " She ",
    " 5 ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_claims_lie_in_order_and_leave_no_word_out(read, pieces):
    answer = "".join(pieces)
    rest, end = "", 0
    for claim in read(answer):
        assert end <= claim.start and answer[claim.start : claim.end] == claim.written
        assert not claim.asserts or claim.phrase(0, len(claim.text)).text in claim.written
        rest, end = rest + answer[end : claim.start], claim.end
    assert not any(map(str.isalpha, rest + answer[end:]))

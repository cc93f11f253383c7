"""What is read exactly: inputs, languages, signs, dates, addresses and code."""

import io
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from spacy_epr import InputError
from spacy_epr.reading.languages import foreign_language
from spacy_epr.reading.limits import MISSING_CLAIM, check_source, check_task
from spacy_epr.reading.sources.exact_text import ExactText, addresses_in, identifiers_in
from spacy_epr.reading.sources.source import Source


def reading(text):
    source = Source(check_source(text), lambda text: len(text) // 4)
    return source.read(range(len(source.statements)))


@pytest.mark.parametrize(
    ("source", "answer", "advice"),
    [
        (pd.DataFrame({"text": ["It rains."]}), "It rains.", "give one column"),
        ("It rains.", pd.DataFrame({"text": ["It rains."]}), "give one column"),
        ("It rains.", iter(["It ra", "ins."]), "join"),
        (io.StringIO("It rains."), "It rains.", r"file.read\(\)"),
        ("handbook.pdf", "It rains.", r"Path\('handbook.pdf'\)"),
        ("It rains.", {"answer": "It rains."}, "json.dumps"),
        ("It rains.", {"It rains."}, "a text or a list"),
    ],
)
def test_input_that_would_be_misread_is_refused_with_the_right_call(source, answer, advice):
    with pytest.raises(InputError, match=advice):
        check_task(source, answer)


def test_docs_arrays_and_missing_values_are_taken(english):
    doc = english("It rains. It pours.")
    task = check_task(doc, doc, float("nan"))
    assert (task.passages[0].text, task.answer, task.question) == (doc.text, doc.text, None)
    assert check_task(SimpleNamespace(page_content="Wet."), doc.sents).answer == [
        "It rains.",
        "It pours.",
    ]
    task = check_task(np.array([None, "Wet."]), pd.Series(["It rains.", None]), pd.NA)
    assert [(each.id, each.text) for each in task.passages] == [(1, ""), (2, "Wet.")]
    assert task.answer == ["It rains.", MISSING_CLAIM]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Das Museum ist montags nicht geöffnet, aber sonntags schon.", "German"),
        ("El billete cuesta nueve euros y no se puede devolver.", "Spanish"),
        ("Музей закрыт по понедельникам.", "Russian"),
        ("Banco Nacional de México", None),
        ("The sign reads “Défense de fumer dans les parties communes”.", None),
        ("Zhang Wei (张伟) works in Beijing.", None),
        ("tacos, burritos, quesadillas", None),
        ("sudo apt install nginx", None),
    ],
)
def test_only_text_that_is_surely_foreign_is_named(text, language):
    assert foreign_language(text) == language


@pytest.mark.parametrize(
    ("written", "read"),
    [
        *((f"Keep it at {minus}20 °C.", "Keep it at -20 °C.") for minus in "−–—‐－"),
        ("Open 9 – 5.", "Open 9 – 5."),
        ("A ﬁne ware\u200bhouse\xads.", "A fine warehouses."),
        ("Level: [130-175].", "Level: [130-175]."),
        ("The limit is [30].", "The limit is [30]."),
        ("It was built in 1990 [3][4-6].", "It was built in 1990."),
        ("It is 5³ or mc², said the report².", "It is 5³ or mc², said the report."),
        ("Add 1<sup>1</sup>/2 cups.", "Add 1 1/2 cups."),
        ("Due 2031-03-14T15:30:00Z.", "Due Friday 14 March 2031 at 3:30 pm (UTC)."),
        ("Due 2031-02-30 or v2031-03-14.", "Due 2031-02-30 or v2031-03-14."),
        (
            "Sent 1 March 2024: I fell yesterday.",
            "Sent 1 March 2024: I fell yesterday (29 February 2024).",
        ),
        (
            "Today is 5 January 2030. We met last year.",
            "Today is 5 January 2030. We met last year (2029).",
        ),
        ("Today is Sunday. Come tomorrow.", "Today is Sunday. Come tomorrow (Monday)."),
        ("He came on 1 May 2020. He left yesterday.", "He came on 1 May 2020. He left yesterday."),
    ],
)
def test_how_a_source_reads(written, read):
    assert reading(written) == read


TEXT = ExactText(
    "See [help](https://www.shop.example.com/help/) or mail a@shop.example.com about order A-5521, "
    "or call (408) 555-0100.\nUsage: `pack [options] FILE`. `-k` keeps it.\ntimeout = 30 * 60"
)


@pytest.mark.parametrize(
    ("written", "is_had"),
    [
        ("http://shop.example.com/help.", True),
        ("shop.example.com", True),
        ("https://shop.example.com/help/more", False),
        ("https://shop.example.com/hel", False),
        ("b@shop.example.com", False),
        ("A5521", True),
        ("A-552", False),
        ("408-555-0100", True),
        ("408-555-0101", False),
    ],
)
def test_addresses_and_identifiers_are_matched_whole(written, is_had):
    found = [TEXT.has_address(each) for each in addresses_in(written)]
    assert (found or [TEXT.has_identifier(each[0]) for each in identifiers_in(written)]) == [is_had]


def test_code_is_matched_whole_and_an_example_by_its_usage():
    lines = ("timeout=30*60", "timeout", "timeout = 30", "timeout = 3", "out = 30 * 60")
    assert list(map(TEXT.has_code, lines)) == [True, True, False, False, False]
    commands = ("pack -k notes.txt", "pack -x notes.txt", "pack one two", "zip notes.txt")
    assert list(map(TEXT.as_documented, commands)) == ["pack -k FILE", None, None, None]

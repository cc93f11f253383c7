import json

from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.evidence.documents.passages import read_passages
from spacy_epr.evidence.terms import find_words, stated_terms

RECORD = {
    "name": 'Café "Nord"',
    "attributes": {"OutdoorSeating": False, "free_wifi": True, "Music": None},
    "reviews": [{"stars": 4.5, "text": "Good soup.\nSlow\tservice 😀."}],
}
TEXTS = st.text(st.sampled_from('ab Z9.:,"\\/\n\t\xa0é😀{}[]'))
VALUES = st.recursive(
    TEXTS | st.integers() | st.booleans() | st.none(),
    lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner),
    max_leaves=8,
)


def passages(source):
    return read_passages(source, lambda part: len(part) <= 30)


def test_json_is_read_as_fields_however_it_is_saved():
    for source in (json.dumps(RECORD), "\ufeff" + json.dumps(RECORD, indent=2, ensure_ascii=False)):
        assert [passage.reading for passage in passages(source)] == [
            'name: Café "Nord"',
            "attributes Outdoor Seating: no.",
            "attributes free wifi: yes.",
            "attributes Music: unknown.",
            "reviews stars: 4.5.",
            "reviews text: Good soup.",
            "reviews text: Slow service 😀.",
        ]


def test_what_only_looks_like_json_is_text():
    for source in ('{"a": "b"} and more', '"a text"', '{"empty": []}', "[" * 5000 + "a"):
        assert {passage.lead for passage in passages(source)} == {""}


@given(st.lists(VALUES), st.booleans(), st.booleans())
def test_every_word_leads_back_to_its_place_in_the_source(values, as_json, escaping):
    source = json.dumps(values, ensure_ascii=escaping) if as_json else "".join(map(str, values))
    for passage in passages(source):
        assert source[passage.start : passage.end] == passage.written
        for word in find_words(passage.text):
            written = source[slice(*passage.in_source(word.start, word.end))]
            said = json.loads(f'"{written}"') if passage.is_escaped else written
            assert said == word.text or written in ("true", "false", "null")


def test_an_item_is_read_with_its_opener_and_a_pronoun_with_the_sentence_before():
    source = "Ann left. She was ill.\n\nRemoved:\n\n- the exporter\n- old logins\n\nBob stayed."
    assert [passage.context for passage in passages(source)] == [None, 0, None, 2, 2, None]


def test_a_number_has_one_term_in_any_spelling():
    assert stated_terms("1,000 and 2.50, at 09:00") == stated_terms("1000 and 2.5, at nine, 0")
    assert stated_terms("17:30") >= {"5", "17", "30"}

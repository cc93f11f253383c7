import random
from pathlib import Path

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_epr
from spacy_epr import InputError, TooLongError, conflicts
from spacy_epr.reading.provisions import MAX_RULES, read_rules

HANDBOOK = Path(__file__).parents[2] / "corpus" / "cases" / "rules" / "handbook.txt"
RULES = [
    "Bicycles must be stored in the cellar.",
    "Rent is due on the first of the month.",
    "Bicycles must not be stored in the cellar.",
    "Tenants must report leaks.",
    "Tenants are required to report leaks.",
]


def summary(found):
    return sorted((each.kind, each.first.id, each.second.id) for each in found)


def test_a_handbook_has_its_conflicts_and_duplicates():
    marks, rules = zip(
        *(x.split(" | ") for x in HANDBOOK.read_text().splitlines()[1:]), strict=True
    )
    found = [(e.kind, marks[e.first.id - 1], marks[e.second.id - 1]) for e in conflicts(rules)]
    right = [kind for kind, one, other in found if one == other and one[0] == kind[0]]
    print(right, [each for each in found if each[1] != each[2] or each[1][0] != each[0][0]])
    assert right.count("conflict") >= 7 and right.count("duplicate") >= 3
    assert [kind for kind, *_ in found].count("conflict") - right.count("conflict") <= 3


def test_the_parts_of_one_long_rule_are_not_set_against_each_other():
    filler = " ".join(f"Room {number} has a window on its north side." for number in range(25))
    found = conflicts([f"{RULES[0]} {filler} {RULES[2]}", RULES[1]])
    assert all(each.first.id != each.second.id for each in found)


def test_a_finding_has_its_phrases_and_a_reason():
    found = conflicts(RULES)
    assert summary(found) == [("conflict", 1, 3), ("duplicate", 4, 5)]
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    (conflict,) = (each for each in found if each.kind == "conflict")
    assert "not" in conflict.reason and any(link.decisive for link in conflict.links)
    for link in conflict.links:
        for side, phrase in ((conflict.first, link.premise), (conflict.second, link.hypothesis)):
            assert not phrase or side.text[phrase.start : phrase.end] == phrase.text
    assert pandas.DataFrame(found.to_rows()).set_index("kind").loc["conflict", "second_id"] == 3
    assert str(found).endswith("Found 1 conflict, 1 duplicate.")


def test_order_and_markers_change_nothing():
    markers = ["b) ", "REQ-12 ", "[SYS.4.1] ", "- **R7:** ", "3.2.1 "]
    marked = [
        (n, marker + rule) for n, (marker, rule) in enumerate(zip(markers, RULES, strict=True), 1)
    ]
    random.Random(0).shuffle(marked)
    plain, other = (
        [
            (each.kind, {each.first.id, each.second.id}, round(each.score, 4))
            for each in conflicts(given)
        ]
        for given in (RULES, dict(marked))
    )
    assert plain == other


@given(
    st.sampled_from(
        ["", "- ", "1. ", "(iv) ", "a) ", "FR-1.2: ", "Rule 9: ", "[R3] ", "2.1. (b) "]
    ),
    st.sampled_from(
        ["A4 paper is used.", "3.5 litres are allowed.", "B2 must be locked.", "I agree."]
    ),
)
def test_only_markers_are_taken_off(marker, rule):
    ((found,), _) = read_rules([marker + rule])
    assert found.reading.text == rule


def test_a_rule_is_read_with_its_heading():
    plans = "## Standard plan\nRefunds take 30 days.\n\n## Enterprise plan\nRefunds take 90 days.\n"
    assert not conflicts(plans).has_conflict
    assert not conflicts(["Standard: 30 days", "Enterprise: 90 days"]).has_conflict
    text = plans + "Refunds take 10 days."
    (found,) = (each for each in conflicts(text) if each.kind == "conflict")
    assert found.first.context == found.second.context == "Enterprise plan"
    assert text[found.second.start : found.second.end] == "Refunds take 10 days."


def test_an_item_is_read_with_its_lead_in():
    text = "Guests must:\n- wear a helmet\n- sign in\n\nGuests must not:\n- run\n- wear a helmet"
    assert summary(conflicts(text)) == [("conflict", 2, 6)]


def test_documents_are_known_by_their_names(tmp_path):
    for name, rule in zip("ab", RULES[::2], strict=False):
        (tmp_path / f"{name}.md").write_text(rule)
    (found,) = conflicts(sorted(tmp_path.iterdir()))
    assert (found.first.document, found.second.document) == ("a.md", "b.md")


def test_every_copy_is_named_once():
    assert summary(conflicts(["Wear gloves."] * 4)) == [("duplicate", 1, n) for n in (2, 3, 4)]


@pytest.mark.parametrize("empty", [[], {}, "", ["", "  "], ["One rule."], pandas.Series([None])])
def test_nothing_to_compare_gives_an_empty_result(empty):
    assert conflicts(empty).to_dict() == {"findings": []}


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        (["A rule."] * (MAX_RULES + 1), TooLongError, "too many rules"),
        (iter(int, 1), InputError, "rule 1 is not a string"),
        (pandas.DataFrame({"text": RULES}), InputError, "give one column"),
        ("rules.docx", InputError, "only a file's name"),
        (["Die Fahrräder müssen immer im Keller abgestellt werden."], InputError, "German"),
    ],
)
def test_bad_input_is_refused(given, error, words):
    with pytest.raises(error, match=words):
        conflicts(given)


def test_users_text_stays_text():
    found = conflicts(
        {"<i>": "Use <script>x</script> \x1b[0m.", "b": "Use <script>x</script> \x1b[0m."}
    )
    assert "<script>" not in spacy_epr.render(found, page=True) + found._repr_html_()
    assert "\x1b" not in str(found)

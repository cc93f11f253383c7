from pathlib import Path

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_epr
from spacy_epr import TooLongError, check, compare

EDITS = Path(__file__).parents[2] / "corpus" / "cases" / "rules" / "edits.txt"
TERMS = [
    "The Supplier shall host the platform.",
    "The Customer must pay within 30 days.",
    "The Supplier may suspend an unpaid account.",
    "Backups are made every night.",
    "Either party may end this agreement.",
    "The Supplier's staff are trained in first aid.",
]
TEXT = " ".join(TERMS)
KNOWN_FAULTS = 3


def kinds(before, after):
    return [each.kind for each in compare(before, after)]


def test_edits_of_rules_get_their_kind():
    """With `-rP`, pytest lists those that do not."""
    rows = [line.split(" | ") for line in EDITS.read_text().splitlines()[1:]]
    wrong = [(kind, a, b, found) for kind, a, b in rows if (found := kinds(a, b)) != [kind]]
    print(*wrong, sep="\n")
    assert len(wrong) <= KNOWN_FAULTS
    assert [each for each in wrong if set(each[-1]) <= {"reworded"}] == []


def test_a_figure_is_not_kept_by_one_that_holds_its_digits():
    before = "Guests get 30 points, and members get 300 points."
    assert kinds(before, "Guests and members get 300 points.") == ["changed"]


@settings(max_examples=25)
@given(
    st.permutations(TERMS),
    st.sampled_from(["{n}. {text}\n", "- {text}\r\n", "REQ-{n}: {text}\n\n"]),
)
def test_moves_and_numbering_are_no_change(order, layout):
    assert compare(TEXT, "".join(layout.format(n=n, text=t) for n, t in enumerate(order, 1))) == []


def test_changes_come_in_reading_order_with_their_places():
    after = " ".join(["Support is free.", *TERMS[:3], *TERMS[4:]]).replace("30 days", "14 days")
    found = compare(TEXT, after)
    assert [each.kind for each in found] == ["added", "stricter", "removed"]
    for each in found:
        for side, text in ((each.before, TEXT), (each.after, after)):
            assert not side or text[side.start : side.end] == side.text
    (link,) = found[1].links
    assert found[1].after.text[link.hypothesis.start : link.hypothesis.end] == "within 14 days"
    assert found.to_dict()["changes"][0]["before"] is None
    assert list(pandas.DataFrame(found.to_rows())["before"].isna()) == [True, False, False]


def test_a_split_and_a_merge_are_one_change():
    joined = "The tenant must water the plants and must clean the windows. Rent is due monthly."
    split = (
        "The tenant must water the plants. The tenant must clean the windows. Rent is due monthly."
    )
    assert kinds(joined, split) == kinds(split, joined) == ["reworded"]


def test_a_term_renamed_throughout_is_one_change():
    renamed, edited = compare(
        TEXT, TEXT.replace("Supplier", "Vendor").replace("may suspend", "must suspend")
    )
    assert (renamed.before.text, renamed.after.text) == ("Supplier", "Vendor")
    assert "3 places" in renamed.reason
    assert edited.kind == "stricter" and edited.before.text == TERMS[2]


def test_a_name_is_renamed_although_its_first_word_stays():
    text = "Keep the {0} Fund open. Audit the {0} Fund yearly. Readers use the Library."
    (found,) = compare(text.format("Library"), text.format("Heritage"))
    assert found.after.text == "Heritage Fund"


def test_an_edit_to_a_clause_does_not_move_its_other_sentences():
    text = "1. This licence applies to any {} that bears our notice. Each user is called you."
    assert len(compare(text.format("library"), text.format("library or program"))) == 1


@pytest.mark.parametrize(("old", "new"), [("days", "weeks"), ("must", "may")])
def test_a_unit_or_a_modal_is_not_a_name(old, new):
    text = "Buyers must pay within 3 days. Sellers must ship within 5 days."
    assert kinds(text, text.replace(old, new)) == ["looser", "looser"]


def test_a_reference_follows_its_section():
    before = "1. Fees are due in advance.\n2. The fees in section 1 include tax."
    after = (
        "1. Support is free.\n2. Fees are due in advance.\n3. The fees in section {} include tax."
    )
    assert kinds(before, after.format(2)) == ["added", "reworded"]
    assert kinds(before, after.format(7)) == ["added", "changed"]


def test_the_same_words_under_another_lead_in_are_a_change():
    lists = "Guests may:\n- swim\n{}\nGuests must not:\n- smoke\n{}"
    assert kinds(lists.format("- bring dogs\n", ""), lists.format("", "- bring dogs\n")) == [
        "reversed"
    ]


def test_values_that_trade_places_are_changes():
    plans = "## Standard plan\nRefunds take {} days.\n\n## Enterprise plan\nRefunds take {} days."
    table = "| Plan | Days |\n|-|-|\n| Basic | {} |\n| Pro | {} |"
    for text in (plans, table):
        assert kinds(text.format(30, 90), text.format(90, 30)) == ["changed", "changed"]


def test_a_rule_that_moves_to_another_plan_is_a_change():
    plans = "## Standard plan\nIt costs $5. {}\n\n## Enterprise plan\nIt costs $50. {}"
    (found,) = compare(
        plans.format("Support is included.", ""), plans.format("", "Support is included.")
    )
    assert found.kind == "changed" and "Enterprise plan" in found.reason


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("| Item | Paper |\n|-|-|\n| Forms | {} |", "A4", "A3"),
        ("Send it to [our office](https://{}.example.org/claims).", "north", "south"),
    ],
)
def test_a_code_or_a_link_that_changes_is_noticed(text, old, new):
    assert kinds(text.format(old), text.format(new)) == ["changed"]


def test_empty_and_equal_versions():
    assert compare(TEXT, TEXT) == compare("", "") == []
    assert kinds("", TERMS[0]) == ["added"]
    with pytest.raises(TooLongError, match="the version after"):
        compare(TEXT, "word " * 300_000)


def test_the_redline_has_changes_of_meaning_first():
    after = TEXT.replace("shall host", "must host").replace("30 days", "60 days <script>")
    page = spacy_epr.render(compare(TEXT, after), page=True).split("</style>")[-1]
    assert page.index("60") < page.index("<details>") < page.index("shall")
    assert "<script>" not in page


def test_every_result_has_rows_and_draws_itself(nlp):
    report = check("Entry costs $14.", "Hello! Entry costs $41.", nlp=nlp)
    assert list(pandas.DataFrame(report.to_rows())["supported"]) == [True, False]
    explanation = nlp(("A dog runs.", "A cat runs."))._.explanation
    assert len(explanation.to_rows()) == len(explanation.links)
    assert explanation._repr_html_() == spacy_epr.render(explanation)

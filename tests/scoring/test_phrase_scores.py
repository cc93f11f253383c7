import json

import pytest

from spacy_epr import InputError
from spacy_epr.files.phrase_annotations import read_phrase_annotations
from spacy_epr.scoring.phrase_scores import Category, agreement, f_scores, word_labels
from spacy_epr.training.corpora.public_corpora import phrase_annotations

PAIR = ("A kid in red is playing in a garden.", "A child in red is watching TV in the bedroom.")


def entailed(premise, hypothesis):
    return word_labels(*PAIR, [(Category.EP, premise), (Category.EH, hypothesis)])


@pytest.mark.parametrize(
    ("premise", "hypothesis", "expected"),
    [
        ("in a garden", "in the bedroom", 0),
        ("a kid in red", "watching TV", 0),
        ("a kid in red", "a child in red", 1),
        ("a kid", "a child in red", 2 * 0.5**0.5 / (1 + 0.5**0.5)),
    ],
)
def test_the_examples_of_table_4_2(premise, hypothesis, expected):
    gold = entailed("A kid in red", "A child in red")
    assert f_scores([entailed(premise, hypothesis)], [gold])["E"] == pytest.approx(expected)


def test_the_annotators_agreement(data_dir):
    scores = agreement(phrase_annotations(data_dir))
    rounded = {name: round(100 * scores[name], 2) for name in ("E", "C", "N", "UP", "UH")}
    assert rounded == {"E": 86.64, "C": 72.20, "N": 56.30, "UP": 84.13, "UH": 65.54}


def test_a_label_that_neither_annotator_uses_is_not_applicable():
    labels = entailed("A kid", "A child")
    assert agreement([{PAIR: labels}] * 2) == {"E": 1, "AM": 1, "GM": 1}
    more = {**labels, Category.UH: frozenset({6})}
    assert agreement([{PAIR: labels}, {PAIR: more}]) == {"E": 1, "UH": 0, "AM": 0.5, "GM": 0}


def test_both_formats_give_the_same_labels(tmp_path):
    authors = dict.fromkeys(Category, "") | {"EP": "A kid•", "EH": "A child•", "UH": " TV•"}
    links = [
        {"premise": {"text": "A kid"}, "hypothesis": {"text": "A child"}, "label": "entailment"},
        {"premise": None, "hypothesis": {"text": "TV"}, "label": "unaligned"},
    ]
    rows = {
        "authors": authors | {"snli_id": "matched_1"},
        "offsets": {"format": 1, "premise": PAIR[0], "hypothesis": PAIR[1], "links": links},
    }
    for name, row in rows.items():
        (tmp_path / name).write_text(json.dumps(row) + "\n\n")
    files = [tmp_path / name for name in rows]
    first, second = read_phrase_annotations(files, [("x", "y"), PAIR]).values()
    assert first == second
    assert first[PAIR][Category.UH] == {6}
    with pytest.raises(InputError, match=r"line 1.*pair 1, and there are 0"):
        read_phrase_annotations(files)
    with pytest.raises(InputError, match="the corpus file that was annotated"):
        read_phrase_annotations(files, [PAIR, ("x", "y")])

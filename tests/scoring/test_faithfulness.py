from dataclasses import replace

from spacy_epr.doc.records.explanation import Explanation
from spacy_epr.doc.records.parts import Link, Phrase, Reasoner
from spacy_epr.logic.labels import Label
from spacy_epr.scoring import faithfulness

E, C, N = Label
SCORES = {E: 0.6, C: 0.3, N: 0.1}
EXPLANATION = Explanation(
    "A dog runs",
    "A cat moves",
    C,
    SCORES,
    Reasoner.EPR,
    (
        Link(Phrase(0, 5, "A dog"), Phrase(0, 5, "A cat"), C, SCORES, True),
        Link(Phrase(6, 10, "runs"), Phrase(6, 11, "moves"), E, SCORES, False),
    ),
)


def test_shown_and_likeliest_labels_are_told_apart():
    assert faithfulness.links_imply_verdict(EXPLANATION)
    assert not faithfulness.links_imply_verdict(replace(EXPLANATION, label=N))
    assert not faithfulness.likeliest_links_imply_verdict(EXPLANATION)


def test_repair():
    assert faithfulness.repaired(EXPLANATION, decisive=True) == "A dog moves"
    assert faithfulness.repaired(EXPLANATION, decisive=False) == "A cat runs"

    def judge(pairs):
        return [replace(EXPLANATION, label=C if "cat" in text else E) for _, text in pairs]

    rates = faithfulness.repair_rates([EXPLANATION, replace(EXPLANATION, label=N)], judge)
    assert rates == {"contradictions": 1, "decisive": 1, "others": 0, "words_cited": 2 / 3}

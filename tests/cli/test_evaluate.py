import json
from pathlib import Path

import pytest

SLEEPS = "A man is sleeping on a couch."
PAIRS = f"""premise,hypothesis,label,Genre
{SLEEPS},A man is sleeping.,Entailment,a
{SLEEPS},A man is running in a park.,-,a
{SLEEPS},A man is running outside.,contradiction,a
Two dogs run in a field.,Two dogs run.,contradiction,b
Two dogs run in a field.,Two cats sleep.,neutral,b
"""


@pytest.fixture(autouse=True)
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS)


def test_scores_as_json(epr):
    report = json.loads(epr("evaluate", "pairs.csv", "--by", "genre", "--json").stdout)
    assert (report["pairs"], report["unlabelled"], report["accuracy"]) == (4, 1, 0.5)
    assert report["interval"] == pytest.approx([0.150, 0.850], abs=1e-3)
    assert report["confusion"]["contradiction"] == {
        "entailment": 1,
        "contradiction": 1,
        "neutral": 0,
    }
    assert {value: x["accuracy"] for value, x in report["by"]["Genre"].items()} == {"a": 1, "b": 0}


def test_scores_as_tables(epr):
    Path("pairs.csv").write_text(PAIRS.replace(",b\n", ",\x1b[31mb\n") + "A.,B.,maybe,a\n")
    result = epr("evaluate", "pairs.csv", "--by", "genre", status=1)
    lines = [line.split() for line in result.stdout.splitlines()]
    assert "Accuracy 50.0% (95% interval 15.0 to 85.0) on 4 pairs." in result.stdout
    assert "1 unlabelled row" in result.stdout
    assert ["entailment", "50.0", "100.0", "66.7", "1"] in lines
    assert ["neutral", "0", "1", "0"] in lines
    assert [r"\x1b[31mb", "2", "0.0"] in [line[:3] for line in lines]
    assert "row 6: the label 'maybe'" in result.stderr


def test_two_way_by_label_or_by_option(epr):
    Path("two.csv").write_text(PAIRS.replace("neutral", "non-entailment"))
    for arguments in (["two.csv"], ["pairs.csv", "--two-way"]):
        assert "Two-way accuracy 75.0%" in epr("evaluate", *arguments).stdout
    Path("med.csv").write_text(PAIRS.replace("contradiction", "neutral"))
    assert "accuracy is 75.0% (--two-way)" in epr("evaluate", "med.csv").stdout


def test_phrase_annotations_in_both_formats(epr, nlp):
    pair = (SLEEPS, "A man is running outside.")
    links = nlp(pair)._.explanation.to_dict()["links"]
    ours = {
        "format": 1,
        "annotator": "a",
        "premise": pair[0],
        "hypothesis": pair[1],
        "links": links,
    }
    Path("ours.jsonl").write_text(json.dumps(ours))
    # The second labelled row, with no entailment marked.
    authors = dict.fromkeys(["EP", "EH", "NP", "NH", "UP", "UH"], "") | {"snli_id": "1"}
    for side in ("premise", "hypothesis"):
        texts = [link[side]["text"] for link in links if link["label"] == "contradiction"]
        authors[f"C{side[0].upper()}"] = "•".join(texts)
    Path("authors.jsonl").write_text(json.dumps(authors))

    alone = json.loads(epr("evaluate", "ours.jsonl", "--json").stdout)["phrases"]
    assert (alone["scores"]["E"], alone["scores"]["C"], alone["agreement"]) == (1, 1, None)
    files = ["pairs.csv", "ours.jsonl", "authors.jsonl"]
    both = json.loads(epr("evaluate", *files, "--annotated-only", "--json").stdout)
    assert (both["pairs"], both["phrases"]["pairs"]) == (1, 1)
    assert (both["phrases"]["scores"]["E"], both["phrases"]["scores"]["C"]) == (0.5, 1)
    assert (both["phrases"]["agreement"]["E"], both["phrases"]["agreement"]["C"]) == (0, 1)
    assert "Agreement between annotators" in epr("evaluate", *files).stdout


def test_identical_annotators_agree_fully(epr):
    link = {"premise": {"text": "A man"}, "hypothesis": {"text": "A man"}, "label": "entailment"}
    pair = {"format": 1, "premise": SLEEPS, "hypothesis": SLEEPS, "links": [link]}
    Path("two.jsonl").write_text("\n".join(json.dumps(pair | {"annotator": x}) for x in "ab"))
    agreement = json.loads(epr("evaluate", "two.jsonl", "--json").stdout)["phrases"]["agreement"]
    assert agreement == dict.fromkeys(["C", "N", "UP", "UH"]) | {"E": 1, "AM": 1, "GM": 1}
    assert "not applicable" in epr("evaluate", "two.jsonl").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--by", "topic"], "no column 'topic'. Besides the sentences, it has 'label', 'Genre'"),
        (
            ["--label-column", "genre"],
            "no usable label in its column 'Genre'. Row 1: the label 'a'",
        ),
        (["--annotated-only"], "needs a file of phrase annotations"),
        (["pairs.csv"], "expected one file of pairs"),
    ],
)
def test_refusals(epr, arguments, message):
    assert message in epr("evaluate", "pairs.csv", *arguments, status=2).stderr

import csv
from pathlib import Path

import pytest

PAIRS = """premise,hypothesis,gold_label,label1,label2,label3,label4,label5
A girl eats an apple.,A girl eats fruit.,entailment
A man is sleeping.,A man is running.,entailment
Two dogs run in a field.,Two dogs run.,entailment
two dogs run  in a field,Two dogs run.,contradiction
A boy kicks a ball.,A boy plays.,entailment,entailment,neutral,entailment,neutral,entailment
A cat sits.,A cat flies.,-
A cat sits.,,neutral
"""


@pytest.fixture(autouse=True)
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS)


def test_wrong_labels_come_first_with_their_evidence(epr, records):
    result = epr("audit", "pairs.csv", "-o", "audit.jsonl", status=1)
    *ranked, failed = records("audit.jsonl")
    by_row = {record["row"]: record for record in ranked}
    assert failed == {"row": 7, "error": "hypothesis is empty"}
    assert {record["row"] for record in ranked[:2]} == {2, 4}
    assert ranked == sorted(ranked, key=lambda record: -record["suspicion"])
    assert {row: record["finding"] for row, record in by_row.items()} == {
        1: "supported",
        2: "likely_wrong",
        3: "ambiguous",
        4: "likely_wrong",
        5: "ambiguous",
    }
    wrong = by_row[2]
    assert (wrong["given"], wrong["label"]) == ("entailment", "contradiction")
    assert "running" in wrong["links"][wrong["against"][0]]["hypothesis"]["text"]
    assert by_row[1]["against"] == []
    assert (by_row[3]["conflicts"], by_row[4]["conflicts"]) == ([4], [3])
    assert by_row[5]["votes"] == {"entailment": 3, "neutral": 2}
    assert "5 labels, leaving out 1 unlabelled row: 2 likely wrong, 2 ambiguous" in result.stdout


def test_audit_as_a_spreadsheet_and_a_page(epr):
    epr("audit", "pairs.csv", "-o", "audit.csv", status=1)
    rows = {
        row["row"]: row
        for row in csv.DictReader(Path("audit.csv").read_text("utf-8-sig").splitlines())
    }
    assert "running" in rows["2"]["against"]
    assert (rows["4"]["conflicts"], rows["5"]["votes"]) == ("3", "entailment 3, neutral 2")
    epr("audit", "pairs.csv", "-o", "audit.html", status=1)
    assert "likely wrong" in Path("audit.html").read_text(encoding="utf-8")

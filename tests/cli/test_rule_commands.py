import json
from pathlib import Path

import openpyxl
import pytest

ROWS = [("R-1", "Doors must be locked."), ("R-2", None), ("R-3", "Doors must not be locked.")]


@pytest.mark.parametrize("name", ["rules.csv", "rules.xlsx"])
def test_conflicts_reads_a_table_with_its_ids(epr, name):
    rows = [("ID", "Requirement"), *ROWS]
    Path("rules.csv").write_text("".join(f"{a};{b or ''}\r\n" for a, b in rows), "utf-8-sig")
    book = openpyxl.Workbook()
    for row in [("Our rules",), *rows]:
        book.active.append(row)
    book.save("rules.xlsx")
    result = epr("conflicts", name, "--json", "--html", "report.html", status=1)
    (found,) = map(json.loads, result.stdout.splitlines())
    assert (found["kind"], found["first"]["id"], found["second"]["id"]) == (
        "conflict",
        "R-1",
        "R-3",
    )
    assert "R-3" in Path("report.html").read_text(encoding="utf-8")


def test_conflicts_names_the_column_that_it_lacks(epr):
    Path("rules.csv").write_text("a,b\n1,Doors must be locked.\n2,Doors must be locked.\n")
    assert "--text-column" in epr("conflicts", "rules.csv", status=2).output
    assert "1 duplicate" in epr("conflicts", "rules.csv", "--text-column", "b").output


def test_compare_fails_only_on_a_change_of_meaning(epr):
    for name, modal in zip("abc", ("shall", "must", "may"), strict=True):
        Path(f"{name}.txt").write_text(f"Staff {modal} lock the doors.")
    assert "No change of meaning" in epr("compare", "a.txt", "b.txt").output
    assert (
        json.loads(epr("compare", "a.txt", "c.txt", "--json", status=1).stdout)["kind"] == "looser"
    )
    epr("compare", "a.txt", "c.txt", "--html", "a.txt", status=2)
    assert Path("a.txt").read_text() == "Staff shall lock the doors."

"""Explain the example pairs and check an answer in the terminal, and write the pairs to a page."""

from pathlib import Path

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.display.terminal import print_check, print_explanation
from spacy_epr.files.pair_file import read_pairs

SOURCE = ["The ferry leaves at noon.", "A ticket costs €9."]
ANSWER = "The boat departs at noon. A ticket costs €12 [2]."


def main(examples: Path, page: Path) -> None:
    nlp = spacy_epr.load()
    docs = list(nlp.pipe((row.premise, row.hypothesis) for row in read_pairs(examples)))
    for doc in docs:
        print_explanation(doc)
        print()
    # "small" spares a second download.
    print_check(spacy_epr.load("small", task="check")((SOURCE, ANSWER))._.report.to_dict())
    page.write_text(spacy_epr.render(docs, page=True, jupyter=False) or "", encoding="utf-8")
    print(f"The pairs as a page: {page.resolve().as_uri()}")


if __name__ == "__main__":
    run_script(main)

"""Scores `check` on claims about documents, or times the reading of documents.

python scripts/measure/benchmark_documents.py claims CASES.jsonl [--model base]
python scripts/measure/benchmark_documents.py read FILE...

Each line of CASES.jsonl has a `file` beside it, a `claim` and a `label`.
"""

import json
import resource
import time
from pathlib import Path

import typer

import spacy_epr
from spacy_epr.reading.documents.document_files import read_document

app = typer.Typer(add_completion=False)


@app.command()
def claims(cases: Path, model: str = "base") -> None:
    nlp = spacy_epr.load(model)
    right: dict[bool, list[bool]] = {True: [], False: []}
    for case in map(json.loads, cases.read_text(encoding="utf-8").splitlines()):
        is_true = case["label"] == "entailment"
        try:
            passed = spacy_epr.check(cases.parent / case["file"], case["claim"], nlp=nlp).supported
        except spacy_epr.InputError:
            passed = False
        right[is_true].append(passed == is_true)
        if passed != is_true:
            print("Wrong:", json.dumps(case, ensure_ascii=False))
    print(f"False claims stopped: {sum(right[False])} of {len(right[False])}")
    print(f"True claims passed: {sum(right[True])} of {len(right[True])}")


@app.command()
def read(files: list[Path]) -> None:
    for path in files:
        seconds = []
        for _ in range(2):
            start = time.process_time()
            passage = read_document(path)
            seconds.append(time.process_time() - start)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(
            f"{path.name}: {len(passage.text):,} characters in {seconds[0]:.2f} s, "
            f"again in {seconds[1]:.3f} s. Peak memory so far: {megabytes} MB"
        )


if __name__ == "__main__":
    app()

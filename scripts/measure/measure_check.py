"""Time and memory of `check` on sources of several lengths, each in a process of its own."""

import json
import random
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

CASES = Path(__file__).parents[2] / "corpus" / "cases" / "documents-dev.jsonl"


def filler(paragraphs: list[str], words: int) -> list[str]:
    """Paragraphs with a few words changed in each sentence, so that no cache can help."""
    rng = random.Random(0)
    vocabulary = sorted(
        {word for text in paragraphs for word in text.split() if word.islower() and word.isalpha()}
    )
    made: list[str] = []
    while words > 0:
        tokens = rng.choice(paragraphs).split()
        changed = (
            rng.choice(vocabulary) if t.isalpha() and t.islower() and rng.random() < 0.4 else t
            for t in tokens
        )
        made.append(" ".join(changed))
        words -= len(tokens)
    return made


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure(words: int) -> str:
    """One document's claims, with that document in the middle of a long source."""
    import spacy_epr
    from spacy_epr.evidence.check import check

    first, warm_up, *others = map(json.loads, CASES.read_text(encoding="utf-8").splitlines())
    paragraphs = [text for row in others for text in row["source"].split("\n\n")]
    made = filler(paragraphs, words - len(first["source"].split()))
    made.insert(len(made) // 2, first["source"])
    source = "\n\n".join(made)

    nlp = spacy_epr.load()
    check(warm_up["source"], [case["claim"] for case in warm_up["claims"]], nlp=nlp)
    loaded, start = peak_megabytes(), perf_counter()
    results = check(source, [case["claim"] for case in first["claims"]], nlp=nlp)
    seconds = perf_counter() - start
    right = sum(r.label == case["label"] for r, case in zip(results, first["claims"], strict=True))
    return (
        f"| {len(source.split()):,} | {seconds:.1f} | {loaded:,.0f} | {peak_megabytes():,.0f} "
        f"| {right} of {len(results)} |"
    )


def main(
    words: Annotated[list[int] | None, typer.Argument(help="By default 5000 and 50000.")] = None,
) -> None:
    print("| Words | Seconds | MB with the models loaded | Peak MB | Claims right |")
    print("|---|---|---|---|---|")
    for count in words or (5_000, 50_000):
        with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
            print(pool.submit(measure, count).result(), flush=True)


if __name__ == "__main__":
    typer.run(main)

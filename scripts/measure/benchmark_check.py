"""Time and memory of `check`, beside its encoder in transformers over the source in windows."""

import resource
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

from spacy_epr.cli.script_runner import run_script
from spacy_epr.models.encoders.hub import BASE_CROSS_ENCODER, model_folder
from spacy_epr.reading.text.blocks import read_blocks
from spacy_epr.training.corpora.claim_corpora import read_ragtruth, read_wice

# A source, and claims about it.
Job = tuple[str, list[str]]

ANSWERS, LONG_WORDS = 6, (5_000, 50_000, 150_000)


def ours() -> Callable[[str, list[str]], object]:
    import spacy_epr
    from spacy_epr.pipeline.claims.cases import judge_of

    nlp = spacy_epr.load(task="check")
    if second := judge_of(nlp).second_opinion:
        second.encoder.prepare()
    return lambda source, claims: spacy_epr.check(source, claims, nlp=nlp)


def base_alone() -> Callable[[str, list[str]], object]:
    import spacy_epr

    nlp = spacy_epr.load("base", task="check")
    return lambda source, claims: spacy_epr.check(source, claims, nlp=nlp)


def peer() -> Callable[[str, list[str]], object]:
    """A claim's score is its best over the windows, each of which fills the model."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    folder = model_folder(BASE_CROSS_ENCODER)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)

    def score(source: str, claim: str) -> float:
        windows = tokenizer(
            source, claim, truncation="only_first", max_length=512, return_overflowing_tokens=True
        )
        with torch.inference_mode():
            logits = [model(torch.tensor([ids])).logits[0] for ids in windows["input_ids"]]
        return max(float(row.softmax(0)[model.config.label2id["entailment"]]) for row in logits)

    return lambda source, claims: [score(source, claim) for claim in claims]


def measure(
    system: Callable[[], Callable[[str, list[str]], object]], warm_up: Job, jobs: Sequence[Job]
) -> tuple[float, float]:
    """Seconds, after the models have loaded, and peak megabytes."""
    check = system()
    check(*warm_up)
    start = perf_counter()
    for source, claims in jobs:
        check(source, claims)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return perf_counter() - start, peak / (2**20 if sys.platform == "darwin" else 2**10)


def report(
    name: str,
    warm_up: Job,
    jobs: Sequence[Job],
    *systems: Callable[[], Callable[[str, list[str]], object]],
) -> None:
    words = sum(len(source.split()) for source, _ in jobs) // len(jobs)
    for system in systems:
        with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as own_process:
            seconds, peak = own_process.submit(measure, system, warm_up, jobs).result()
        claims = sum(len(claims) for _, claims in jobs)
        print(
            f"| {name} | {words:,} | {claims} | {system.__name__} | {seconds:.1f} | {peak:,.0f} |",
            flush=True,
        )


def main(data: Path) -> None:
    answers = {str(text.source): str(text.answer) for text in read_ragtruth(data, "summary")}
    summaries = [
        (source, [s.text.text for block in read_blocks(text) for s in block.sentences(bool)])
        for source, text in answers.items()
    ]
    print("| Sources | Words in each | Claims | System | Seconds | Peak MB |")
    warm_up = summaries[ANSWERS][0], summaries[ANSWERS][1][:3]
    report("News articles", warm_up, summaries[:ANSWERS], ours, base_alone, peer)
    pages = " ".join(dict.fromkeys(str(text.source) for text in read_wice(data))).split(" ")
    article, claims = summaries[0]
    for words in LONG_WORDS:
        padding = " ".join(pages[:words])[: 6 * words]
        report("One article among web pages", warm_up, [(f"{padding}\n\n{article}", claims)], ours)


if __name__ == "__main__":
    run_script(main)

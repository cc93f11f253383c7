"""Time full explanations against the cross-encoder's bare labels, in one process.

Each round takes pairs that no earlier round has seen, and the order of the systems rotates.
"""

import platform
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import srsly
import torch
from sentence_transformers import CrossEncoder
from spacy.language import Language

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.models.encoders.hub import CROSS_ENCODER, model_folder
from spacy_epr.pipeline.encoder_settings import cross_encoder_of
from spacy_epr.training.corpora.public_corpora import Split, read_split

Pair = tuple[str, str]
LATENCY_PAIRS, ATTRIBUTED_PAIRS, INTEGRATION_STEPS = 30, 3, 50

_FIRST_RESULT = {
    "pipeline": "import spacy_epr; spacy_epr.load()(('A dog runs.', 'An animal moves.'))",
    "peer": "from sentence_transformers import CrossEncoder; "
    "CrossEncoder({folder!r}).predict([('A dog runs.', 'An animal moves.')])",
}
_PRINT_PEAK = "; import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"


def main(
    data: Path, output: Path, rounds: int = 5, pairs: int = 300, seed: int | None = None
) -> None:
    folder = str(model_folder(CROSS_ENCODER))
    results: dict[str, Any] = {
        "machine": {"processor": platform.machine(), "threads": torch.get_num_threads()},
        # First, while this process is small: a child's peak starts from its parent's.
        "first_result": {
            name: first_result(code.format(folder=folder)) for name, code in _FIRST_RESULT.items()
        },
    }
    nlp, peer = spacy_epr.load(), CrossEncoder(folder, device="cpu")
    systems: dict[str, Callable[[list[Pair]], object]] = {
        "pipeline": lambda batch: [doc._.explanation.to_dict() for doc in nlp.pipe(batch)],
        "peer": lambda batch: peer.predict(batch, show_progress_bar=False),
        "peer_tuned": default_encoder().classify,
    }
    for split in (Split.SNLI_TEST, Split.MNLI_MATCHED):
        fresh = fresh_pairs(data, split, random.Random(seed))
        for system in systems.values():
            system(list(islice(fresh, 32)))
        results[split.name.lower()] = {
            **throughput(systems, [list(islice(fresh, pairs)) for _ in range(rounds)]),
            "ms_by_component": by_component(nlp, list(islice(fresh, pairs))),
            "ms_for_one_pair": latency(systems, list(islice(fresh, LATENCY_PAIRS))),
            "ms_integrated_gradients": attribution(peer, list(islice(fresh, ATTRIBUTED_PAIRS))),
        }
    write_metrics(output, results)
    print(srsly.yaml_dumps(results))


def fresh_pairs(data: Path, split: Split, rng: random.Random) -> Iterator[Pair]:
    """No premise comes twice, so nothing is saved by remembering a sentence."""
    pairs = [pair for pair, _ in read_split(data, split)]
    rng.shuffle(pairs)
    return iter(dict(pairs).items())


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


@cache
def default_encoder() -> Any:
    return cross_encoder_of(spacy_epr.load())


def uncached(system: Callable[..., object], pairs: list[Pair]) -> float:
    """The pipeline and the tuned peer share an encoder, which would remember the pairs."""
    default_encoder().attach(None)
    return seconds(system, pairs)


def throughput(
    systems: dict[str, Callable[..., object]], rounds: list[list[Pair]]
) -> dict[str, Any]:
    if len(rounds[-1]) < len(rounds[0]):
        raise spacy_epr.InputError("there are not enough fresh pairs: lower --rounds or --pairs")
    names = list(systems)
    rates: dict[str, list[float]] = {name: [] for name in names}
    for number, batch in enumerate(rounds):
        for name in names[number % len(names) :] + names[: number % len(names)]:
            rates[name].append(len(batch) / uncached(systems[name], batch))
    ratios = [ours / theirs for ours, theirs in zip(rates["pipeline"], rates["peer"], strict=True)]
    return {
        "median_ratio": round(median(ratios), 2),
        "ratios": [round(ratio, 2) for ratio in ratios],
        "pairs_per_second": {name: round(median(each), 1) for name, each in rates.items()},
    }


def by_component(nlp: Language, pairs: Sequence[Pair]) -> dict[str, float]:
    """Each by itself. In a real run the aligner's encoder pass overlaps the parser."""
    totals = dict.fromkeys(["tokenizer", *nlp.pipe_names], 0.0)
    for start in range(0, len(pairs), nlp.batch_size):
        docs: list[Any] = []
        tokenized = nlp.pipe(pairs[start : start + nlp.batch_size], disable=nlp.pipe_names)
        totals["tokenizer"] += seconds(docs.extend, tokenized)
        for name in nlp.pipe_names:
            others = [other for other in nlp.pipe_names if other != name]
            totals[name] += seconds(list, nlp.pipe(docs, disable=others))
    return {name: round(1000 * total / len(pairs), 2) for name, total in totals.items()}


def latency(systems: dict[str, Callable[..., object]], pairs: Sequence[Pair]) -> dict[str, float]:
    return {
        name: round(1000 * median(uncached(system, [pair]) for pair in pairs), 1)
        for name, system in systems.items()
    }


def attribution(peer: CrossEncoder, pairs: Sequence[Pair]) -> float:
    """What an explanation of the black box costs: Captum's integrated gradients, at its default."""
    from captum.attr import LayerIntegratedGradients

    model: Any = peer.model
    explainer = LayerIntegratedGradients(
        lambda ids: model(ids).logits, model.get_input_embeddings()
    )

    def attribute(pair: Pair) -> None:
        ids = peer.tokenizer(*pair, return_tensors="pt")["input_ids"]
        verdict = int(model(ids).logits.argmax())
        explainer.attribute(ids, torch.zeros_like(ids), target=verdict, n_steps=INTEGRATION_STEPS)

    return round(1000 * median(seconds(attribute, pair) for pair in pairs))


def first_result(code: str) -> dict[str, float]:
    """From starting Python to the first verdict, with the models on disk."""
    start = time.perf_counter()
    command = [sys.executable, "-c", code + _PRINT_PEAK]
    peak = int(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1])
    return {
        "seconds": round(time.perf_counter() - start, 1),
        "peak_mb": round(peak / (2**20 if sys.platform == "darwin" else 2**10)),
    }


if __name__ == "__main__":
    run_script(main)

"""Time `conflicts` and `compare` on real sentences from government pages."""

import json
import random
import resource
from collections.abc import Callable, Sized
from pathlib import Path
from time import perf_counter

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.reading.passages import Passage
from spacy_epr.reading.provisions import provisions_of
from spacy_epr.training.corpora.claim_corpora import unzipped

EDITS = 50


def main(data: Path, rules: int = 2000) -> None:
    """--rules is the length of the list. The versions have all the sentences, and 50 edits."""
    pages = json.loads(unzipped(data / "orsharc" / "id2snippet.json.gz")).values()
    found = (each.said.text for page in pages for each in provisions_of(Passage(page)))
    sentences = list(dict.fromkeys(text for text in found if len(text.split()) > 4))
    nlp, rng = spacy_epr.load("base"), random.Random(0)
    edited = set(rng.sample([text for text in sentences if " the " in text], EDITS))
    after = [
        text.replace(" the ", " any other ", 1) if text in edited else text for text in sentences
    ]
    versions = "\n\n".join(sentences), "\n\n".join(after)
    timed(f"compare, {len(versions[0].split()):,} words", lambda: spacy_epr.compare(*versions, nlp))
    listed = sentences[:rules]
    timed(f"conflicts, {len(listed):,} rules", lambda: spacy_epr.conflicts(listed, nlp))


def timed(name: str, work: Callable[[], Sized]) -> None:
    start = perf_counter()
    count = len(work())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{name}: {perf_counter() - start:.1f} s, {count} results, peak {peak} MB", flush=True)


if __name__ == "__main__":
    run_script(main)

"""Write the training and dev shards of the default relation head."""

import random
from itertools import islice
from pathlib import Path

import spacy

from spacy_epr.cli.running import run_script
from spacy_epr.models.cross_encoder import shared_cross_encoder
from spacy_epr.training.corpus import parsing_pipeline, write_shards
from spacy_epr.training.lexical_pairs import lexical_pairs
from spacy_epr.training.public_corpora import Split, read_split
from spacy_epr.training.relation_corpus import corpus_docs, generated_docs

SHARES = {Split.SNLI_TRAIN: 0.2, Split.MNLI_TRAIN: 0.1}  # the rest is generated
DEV_SHARE = 0.08
MAX_SENTENCE_CHARACTERS = 90


def main(
    data: Path,
    output: Path,
    wordnet: Path = Path("assets/wordnet"),
    size: int = 9000,
    limit: int = 0,
    seed: int = 0,
) -> None:
    """Make up to SIZE pairs, reading at most LIMIT rows of each corpus if that is not 0."""
    rng, nlp = random.Random(seed), parsing_pipeline()
    size = min(size, limit or size)
    docs, sentences = [], []
    for split, share in SHARES.items():
        rows = list(read_split(data, split, limit or 60_000))
        found = corpus_docs(nlp, rows, shared_cross_encoder().classify)
        docs += islice(found, int(size * share))
        sentences += [row.pair[1] for row in rows[: 3 * size]]
    sentences = [text for text in dict.fromkeys(sentences) if len(text) <= MAX_SENTENCE_CHARACTERS]
    rng.shuffle(sentences)
    familiar = {word for text in sentences for word in text.lower().split()}
    parsed = spacy.load("en_core_web_sm", exclude=["ner"]).pipe(sentences, batch_size=256)
    generated = generated_docs(nlp, lexical_pairs(parsed, wordnet, familiar, seed))
    docs += islice(generated, int(size * (1 - sum(SHARES.values()))))
    rng.shuffle(docs)
    cut = max(1, int(len(docs) * DEV_SHARE))
    for name, part in (("dev", docs[:cut]), ("train", docs[cut:])):
        print(f"{write_shards(nlp, part, output / name):,} pairs in {output / name}")


if __name__ == "__main__":
    run_script(main)

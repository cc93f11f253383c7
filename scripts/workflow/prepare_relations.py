"""Write the training and dev shards of the default relation head."""

import random
from itertools import islice
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_epr.cli.script_runner import run_script
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.models.encoders.hub import CROSS_ENCODER
from spacy_epr.training.corpora.public_corpora import Split, read_split
from spacy_epr.training.corpora.relation_corpus import corpus_docs, generated_docs, is_close
from spacy_epr.training.corpora.shards import parsing_pipeline, write_shards
from spacy_epr.training.generated.lexical_pairs import lexical_pairs

# Each corpus's share of close pairs and of rewordings. The rest is generated.
SHARES = {Split.SNLI_TRAIN: (0.14, 0.15), Split.MNLI_TRAIN: (0.08, 0.03)}
GENERATED_SHARE = 1 - sum(map(sum, SHARES.values()))
DEV_SHARE = 0.08
MAX_ROWS, MAX_SENTENCES = 60_000, 18_000  # of each corpus
MAX_SENTENCE_CHARACTERS = 90


def is_short(pair: tuple[str, str]) -> bool:
    return len("".join(pair)) <= 2 * MAX_SENTENCE_CHARACTERS


def main(
    data: Path,
    output: Path,
    wordnet: Path = Path("assets/wordnet"),
    size: int = 7000,
    limit: int = 0,
    seed: int = 0,
    encoder: str = "",
) -> None:
    """Make up to SIZE pairs, reading at most LIMIT rows of each corpus if that is not 0."""
    rng, nlp = random.Random(seed), parsing_pipeline()
    size = min(size, limit or size)
    classify = shared_cross_encoder(encoder or CROSS_ENCODER).classify
    docs: list[Doc] = []
    sentences: list[str] = []
    for split, shares in SHARES.items():
        rows = list(read_split(data, split, limit or MAX_ROWS))
        for close, share in zip((True, False), shares, strict=True):
            chosen = (row for row in rows if is_close(row.pair) is close and is_short(row.pair))
            found = corpus_docs(nlp, chosen, classify)
            docs += islice(found, int(size * share))
        sentences += [row.pair[1] for row in rows[:MAX_SENTENCES]]
    sentences = [text for text in dict.fromkeys(sentences) if len(text) <= MAX_SENTENCE_CHARACTERS]
    rng.shuffle(sentences)
    familiar = {word for text in sentences for word in text.lower().split()}
    parsed = spacy.load("en_core_web_sm", exclude=["ner"]).pipe(sentences, batch_size=256)
    generated = generated_docs(nlp, lexical_pairs(parsed, wordnet, familiar, seed))
    docs += islice(generated, round(size * GENERATED_SHARE))
    rng.shuffle(docs)
    cut = max(1, int(len(docs) * DEV_SHARE))
    for name, part in (("dev", docs[:cut]), ("train", docs[cut:])):
        print(f"{write_shards(nlp, part, output / name):,} pairs in {output / name}")


if __name__ == "__main__":
    run_script(main)

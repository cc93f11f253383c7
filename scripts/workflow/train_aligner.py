"""Train the word aligner, on what the encoders of both bundled pipelines make of each pair."""

from pathlib import Path
from typing import Any

from spacy.tokens import Doc
from tqdm import tqdm

from spacy_epr.cli.script_runner import run_script
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.models.encoders.feature_store import FeatureStore
from spacy_epr.models.encoders.hub import BASE_CROSS_ENCODER, CROSS_ENCODER
from spacy_epr.models.heads.word_pairs import word_pairs
from spacy_epr.pipeline.batching import MAX_BATCH_SIZE, batches
from spacy_epr.training.aligner_training import lesson, train_aligner
from spacy_epr.training.corpora.shards import parsing_pipeline
from spacy_epr.training.corpora.word_corpora import ALIGNMENTS, read_alignments, read_highlights

EPOCHS = 14
HIGHLIGHTED_PAIRS = 700  # so that they do not outweigh the links


def main(data: Path, output: Path, features: Path, limit: int = 0, seed: int = 0) -> None:
    corpora = [read_alignments(data, corpus, dev=False) for corpus in ALIGNMENTS]
    corpora.append(list(read_highlights(data))[:HIGHLIGHTED_PAIRS])
    marked = [pair for corpus in corpora for pair in corpus[: limit or None]]
    nlp = parsing_pipeline()
    nlp.add_pipe("phrase_chunker", config={"rule": {"@misc": "spacy_epr.whole_phrases.v1"}})
    pairs: Any = [(pair.premise, pair.hypothesis) for pair in marked]
    docs: list[Doc] = list(nlp.pipe(pairs))
    lessons = []
    for name in (CROSS_ENCODER, BASE_CROSS_ENCODER):
        encoder = shared_cross_encoder(name)
        encoder.attach(FeatureStore(features))
        parts = batches(tqdm(docs, desc=name, unit="pair"), MAX_BATCH_SIZE)
        words = [each for part in parts for each in word_pairs(encoder, part)]
        lessons += list(map(lesson, docs, words, marked))
    train_aligner(lessons, EPOCHS, seed).to_disk(output)


if __name__ == "__main__":
    run_script(main)

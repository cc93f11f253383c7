"""Running the frozen encoder over a corpus once, ahead of training."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from tqdm import tqdm

from ..models.encoders.feature_store import FeatureStore
from ..pipeline.batching import batches
from .corpora.shards import count_pairs, read_docs, shard_files


def keep_features(nlp: Language, store: Path | None) -> None:
    """From now on the pipeline's encoder keeps its outputs in `store`, and takes those it has."""
    features = FeatureStore(store) if store else None
    for _, component in nlp.pipeline:
        for holder in (component, getattr(component, "second_opinion", None)):
            if encoder := getattr(holder, "encoder", None):
                encoder.attach(features)


def extract_features(nlp: Language, corpus: Path, store: Path) -> None:
    """Encode a corpus into `store`. What is there already is skipped, so a stopped run resumes."""
    keep_features(nlp, store)
    reasoner: Any = nlp.get_pipe("epr_reasoner")
    targets = [reasoner.model.attrs.get(name) for name in ("anchors", "causes")]
    files = shard_files(corpus)
    with nlp.select_pipes(enable=["phrase_chunker", "phrase_aligner"]):
        docs = nlp.pipe(read_docs(nlp, files))
        with tqdm(
            total=count_pairs(files), desc=f"Encoding {corpus.name}", unit="pair"
        ) as progress:
            for batch in batches(docs, nlp.batch_size):
                for target in filter(None, targets):
                    target(batch)
                progress.update(len(batch))

"""Running the frozen encoder over a corpus once, ahead of training."""

from pathlib import Path

from spacy.language import Language
from tqdm import tqdm

from ..pipeline.batching import batches
from .corpus import count_pairs, read_docs, shard_files


def extract_features(nlp: Language, corpus: Path, store: Path) -> None:
    """Fill `store`. What it holds already is skipped, so an interrupted run goes on."""
    nlp.get_pipe("phrase_aligner").initialize(list, features=str(store))  # type: ignore[attr-defined]
    anchors = nlp.get_pipe("epr_reasoner").model.attrs.get("anchors")  # type: ignore[attr-defined]
    files = shard_files(corpus)
    with nlp.select_pipes(enable=["phrase_chunker", "phrase_aligner"]):
        docs = nlp.pipe(read_docs(nlp, files))
        with tqdm(
            total=count_pairs(files), desc=f"Encoding {corpus.name}", unit="pair"
        ) as progress:
            for batch in batches(docs, nlp.batch_size):
                if anchors:
                    anchors(batch)
                progress.update(len(batch))

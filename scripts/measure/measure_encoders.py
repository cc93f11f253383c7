"""How well `load(encoder=...)` explains models that it was never trained for."""

from pathlib import Path
from statistics import fmean

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.proof_corpora import PROOF_CORPORA
from spacy_epr.models.encoders.hub import model_folder
from spacy_epr.scoring.phrase_scores import phrase_scores, predicted_word_labels
from spacy_epr.training.corpora.public_corpora import Split, phrase_annotations, read_split


def own_verdicts(encoder: str, pairs: list[tuple[str, str]]) -> list[str]:
    import torch
    from transformers import pipeline

    folder = str(model_folder(encoder))
    classify = pipeline("text-classification", folder, dtype=torch.float32)
    inputs = [{"text": premise, "text_pair": hypothesis} for premise, hypothesis in pairs]
    return [classify(each)["label"].lower() for each in inputs]  # type: ignore[call-overload]


def main(data: Path, encoders: list[str], pairs: int = 300) -> None:
    """--pairs counts the pairs of MNLI matched, and those of MED, which are spread over it."""
    annotators = phrase_annotations(data)
    annotated = list(annotators[0])
    mnli = [row.pair for row in read_split(data, Split.MNLI_MATCHED, pairs)]
    med = list(PROOF_CORPORA["med"](data))
    med = med[:: len(med) // pairs][:pairs]
    print("| Encoder | Its own verdict | Mean phrase F | Last 50 | MED, with proofs |")
    for encoder in encoders:
        nlp = spacy_epr.load(encoder=encoder, reasoner="epr")
        verdicts = [doc._.label for doc in nlp.pipe(mnli)]
        same = fmean(map(str.__eq__, verdicts, own_verdicts(encoder, mnli)))
        labels = [predicted_word_labels(doc._.explanation) for doc in nlp.pipe(annotated)]
        by_pair = list(zip(annotated, labels, strict=True))
        whole, last = (
            phrase_scores(dict(part), annotators)["AM"] for part in (by_pair, by_pair[50:])
        )
        docs = spacy_epr.load(encoder=encoder).pipe((item.premise, item.hypothesis) for item in med)
        right = fmean(
            doc._.label in item.gold.verdicts for doc, item in zip(docs, med, strict=True)
        )
        cells = (f"{100 * share:.1f}" for share in (same, whole, last, right))
        print(f"| `{encoder}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    run_script(main)

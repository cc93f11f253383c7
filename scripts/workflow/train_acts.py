"""Train the act heads: one for each bundled encoder that has an adapter, and one for any other."""

from pathlib import Path
from statistics import fmean
from typing import Any
from zlib import crc32

from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.models.encoders.feature_store import FeatureStore
from spacy_epr.models.heads.act_head import Act
from spacy_epr.models.heads.claim_head import ANY_ENCODER
from spacy_epr.pipeline.claims.readers import EncoderReader
from spacy_epr.pipeline.loading import BUNDLED_ENCODERS
from spacy_epr.training.act_training import ActExample, act_examples, train_act_head
from spacy_epr.training.corpora.act_mix import act_mix
from spacy_epr.training.device import use_device

# The last of each is the first that its adapter changes, so these states are the same with it.
LAYERS = {"base": (3, 6), "small": (2, 4), ANY_ENCODER: ()}
FOLDS = 4


def main(
    data: Path,
    written: Path,
    output: Path,
    metrics: Path,
    features: Path,
    limit: int = 0,
    seed: int = 0,
    gpu_id: int = -1,
) -> None:
    """METRICS gets the scores of a cross-validation by frame, dialogue or source."""
    use_device(gpu_id)
    lines, scores = act_mix(data, written), {}
    lines = lines[:: len(lines) // limit if limit else 1]
    for name, layers in LAYERS.items():
        encoder = shared_cross_encoder(BUNDLED_ENCODERS.get(name, BUNDLED_ENCODERS["small"]))
        encoder.attach(FeatureStore(features))
        examples = act_examples(EncoderReader(encoder), lines, layers)
        known_as = encoder.model.published_digest if layers else name
        train_act_head(examples, layers, seed).to_disk(output / f"{known_as}.safetensors")
        scores[name] = cross_validated(examples, layers, seed)
        print(name, scores[name], flush=True)
    write_metrics(metrics, scores)


def cross_validated(examples: list[ActExample], layers: tuple[int, ...], seed: int) -> Any:
    """For each corpus: the share of assertions that are checked, and of the rest that is not."""
    outcomes: dict[str, list[bool]] = {}
    folds = [crc32(each.line.group.encode()) % FOLDS for each in examples]
    for fold in range(FOLDS):
        rest = [each for each, own in zip(examples, folds, strict=True) if own != fold]
        head = train_act_head(rest, layers, seed)
        for each in (e for e, own in zip(examples, folds, strict=True) if own == fold):
            is_checked = head.act_of(each.words, each.states) is Act.ASSERTS
            asserts = each.act == Act.ASSERTS
            name = f"{each.line.corpus}: {'checked' if asserts else 'not checked'}"
            outcomes.setdefault(name, []).append(is_checked is asserts)
    return {name: [100 * fmean(rights), len(rights)] for name, rights in sorted(outcomes.items())}


if __name__ == "__main__":
    run_script(main)

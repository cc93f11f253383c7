"""Encode a config's training and dev pairs into its feature store. It resumes."""

from pathlib import Path

from spacy.util import load_model_from_config

from spacy_epr.cli.script_runner import run_script
from spacy_epr.pipeline.encoder_settings import config_for_encoder
from spacy_epr.training.device import use_device
from spacy_epr.training.features import extract_features


def main(config: Path, gpu_id: int = -1, encoder: str = "") -> None:
    use_device(gpu_id)
    settings = config_for_encoder(config, encoder, {})
    nlp = load_model_from_config(settings, auto_fill=True, exclude=["natlog_reasoner"])
    paths = settings["paths"]
    for split in ("train", "dev"):
        extract_features(nlp, Path(paths[split]), Path(paths["features"]))


if __name__ == "__main__":
    run_script(main)

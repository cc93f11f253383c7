"""Train the claim heads: one for each pipeline's encoder, and one without states for any other."""

from pathlib import Path

from spacy_epr.cli.script_runner import run_script
from spacy_epr.models.heads.claim_head import ANY_ENCODER
from spacy_epr.training.claim_training import read_mix, train_claim_head, train_head_for_any
from spacy_epr.training.device import use_device


def main(
    pipelines: list[str],
    data: Path,
    written: Path,
    output: Path,
    features: Path,
    limit: int = 0,
    seed: int = 0,
    gpu_id: int = -1,
) -> None:
    """The encoders' outputs are kept in FEATURES, so a stopped run goes on.

    The head for any encoder learns from the first of PIPELINES.
    """
    use_device(gpu_id)
    output.mkdir(parents=True, exist_ok=True)
    for pipeline in pipelines:
        _, encoder, _, examples = read_mix(pipeline, data, written, features, limit)
        head = train_claim_head(examples, encoder.model.digest, encoder.width, seed)
        (output / f"{Path(pipeline).name}.safetensors").write_bytes(head.to_bytes())
        if pipeline == pipelines[0]:
            head = train_head_for_any(examples, seed)
            (output / f"{ANY_ENCODER}.safetensors").write_bytes(head.to_bytes())
    print(f"Wrote the claim heads to {output}")


if __name__ == "__main__":
    run_script(main)

"""The proof gate of pipelines saved with `spacy_epr.ProofGate.v1`. It strongly favours proofs."""

from pathlib import Path

from spacy.util import registry

from ..models.heads.proof_gate import Leaning, ProofGate
from ..models.heads.weight_files import BUNDLED_PARTS


@registry.misc("spacy_epr.ProofGate.v1")
def create_first_gate(weights: str | None = None) -> ProofGate:
    path = Path(weights) if weights else BUNDLED_PARTS / "gate.v1.safetensors"
    return ProofGate(Leaning(minimal=1.4, rest=0.7)).from_disk(path).eval()

"""Keeps a claim head with a pipeline, for `check` to use in place of a bundled one."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from spacy.language import Language
from spacy.tokens import Doc

from ... import InputError
from ...models.heads.claim_head import ANY_ENCODER, ClaimHead
from ..batching import BatchPipe

_FILE = "head.safetensors"


@Language.factory("claim_judge")
def make_claim_judge(nlp: Language, name: str) -> "ClaimJudge":
    return ClaimJudge(name)


class ClaimJudge(BatchPipe):
    """It adds nothing to a pair."""

    head: ClaimHead | None = None

    def annotate(self, docs: Sequence[Doc]) -> None:
        pass

    def head_for(self, digest: str | None) -> ClaimHead | None:
        if self.head and self.head.encoder not in (digest, ANY_ENCODER):
            raise InputError(
                "this pipeline's claim head was trained on another encoder's weights: "
                "train it again with `epr train`, or remove the 'claim_judge' component"
            )
        return self.head

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        (Path(path) / _FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes((Path(path) / _FILE).read_bytes())

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.head.to_bytes() if self.head else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.head = ClaimHead.from_bytes(data) if data else None
        return self

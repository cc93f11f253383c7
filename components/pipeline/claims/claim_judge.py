"""`claim_judge`: reads each claim with its evidence, and gives each word odds of being wrong."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_config_from_str, load_model_from_config

from ... import InputError
from ...models.encoders.cross_encoder import CrossEncoder, shared_cross_encoder
from ...models.heads.claim_head import ANY_ENCODER, ClaimHead, bundled_head
from ..batching import batches
from ..encoder_settings import bundled_encoder
from .cases import BATCH_CLAIMS, AnswerPipe, cases_of
from .disputes import disputes
from .readers import EncoderReader, PipelineReader, Reader
from .second_opinion import SecondOpinion
from .weighing import weigh

_HEAD, _PAIRS = "head.safetensors", "pairs.msgpack"


@Language.factory(
    "claim_judge",
    default_config={"encoder": None, "second_opinion": None},
    requires=["span._.retrieved"],
    assigns=["doc.spans"],
)
def make_claim_judge(
    nlp: Language, name: str, encoder: Any, second_opinion: Any = None
) -> "ClaimJudge":
    return ClaimJudge(nlp, name, encoder, second_opinion)


class ClaimJudge(AnswerPipe):
    """Without `encoder` it reads with `pairs`, a pipeline that has none, or else with `base`'s."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        encoder: CrossEncoder | None,
        second_opinion: SecondOpinion | None,
    ) -> None:
        super().__init__(nlp, name)
        self.encoder, self.second_opinion = encoder, second_opinion
        self.pairs: Language | None = None
        self.own_head: ClaimHead | None = None

    @cached_property
    def reader(self) -> Reader:
        if self.pairs:
            return PipelineReader(self.pairs)
        return EncoderReader(self.encoder or shared_cross_encoder(**bundled_encoder("base")))

    @property
    def head(self) -> ClaimHead:
        """Its own, or else the bundled one for its encoder, which is from then on saved with it."""
        head = self.own_head = self.own_head or bundled_head(self.reader.digest)
        if head.encoder not in (self.reader.digest, ANY_ENCODER):
            raise InputError(
                "this pipeline's claim head was trained on another encoder's weights: "
                "train it again with `epr train`, or remove the 'claim_judge' component"
            )
        return head

    def prepare(self) -> None:
        _ = self.head
        if self.encoder:
            self.encoder.prepare()
        if self.second_opinion:
            self.second_opinion.encoder.prepare_export()

    def annotate(self, docs: Sequence[Doc]) -> None:
        cases = (case for case in cases_of(self.nlp, docs) if case.claim.queries)
        for batch in batches(cases, BATCH_CLAIMS):
            found = weigh(self.reader, self.head, batch)
            if self.second_opinion:
                found = self.second_opinion.revised(batch, found)
            for case, weighed, dispute in zip(
                batch, found, disputes(self.reader, batch), strict=True
            ):
                case.notes["weighed"], case.notes["dispute"] = weighed.to_dict(), dispute

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        for name, data in self._files().items():
            (Path(path) / name).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        names = [_HEAD, _PAIRS] if (Path(path) / _PAIRS).exists() else [_HEAD]
        return self._from_files({name: (Path(path) / name).read_bytes() for name in names})

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return bytes(srsly.msgpack_dumps(self._files()))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._from_files(srsly.msgpack_loads(data))

    def _files(self) -> dict[str, bytes]:
        files = {_HEAD: self.own_head.to_bytes() if self.own_head else b""}
        if self.pairs:
            files[_PAIRS] = srsly.msgpack_dumps([self.pairs.config.to_str(), self.pairs.to_bytes()])
        return files

    def _from_files(self, files: dict[str, bytes]) -> Self:
        self.own_head = ClaimHead.from_bytes(files[_HEAD]) if files[_HEAD] else None
        if not self.encoder and _PAIRS in files:
            config, data = srsly.msgpack_loads(files[_PAIRS])
            self.pairs = load_model_from_config(load_config_from_str(config)).from_bytes(data)
        return self

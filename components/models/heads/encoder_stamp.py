"""A head is saved with the name of its encoder, and refuses to load on another."""

from dataclasses import dataclass
from typing import Any

import srsly
from thinc.api import deserialize_attr, serialize_attr

from ...errors import InputError
from ..encoders.cross_encoder import CrossEncoder


@dataclass(frozen=True)
class EncoderStamp:
    """Put it in a Thinc model's `attrs`. A copy of the same weights counts as the same encoder."""

    encoder: CrossEncoder


def wrong_encoder(trained_for: str, given: str) -> InputError:
    return InputError(
        f"this pipeline's head was trained for the encoder {trained_for}, and cannot read {given}. "
        "Give the encoder without a pipeline to use it untrained, or train heads for it with "
        "`epr train FILE -o DIR --encoder NAME`."
    )


@serialize_attr.register(EncoderStamp)
def _save(_: EncoderStamp, stamp: EncoderStamp, *__: Any) -> bytes:
    model = stamp.encoder.model
    saved: bytes = srsly.msgpack_dumps({"name": model.name, "digest": model.digest})
    return saved


@deserialize_attr.register(EncoderStamp)
def _check(stamp: EncoderStamp, data: bytes, *_: Any) -> EncoderStamp:
    saved, model = srsly.msgpack_loads(data), stamp.encoder.model
    if saved["digest"] != model.digest:
        renamed = saved["name"] != model.name
        raise wrong_encoder(
            saved["name"], model.name if renamed else "the weights now in its place"
        )
    return stamp

"""The base of our components that learn nothing: they annotate a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from .extensions import register_extensions

# An encoder's cache carries its outputs from the aligner to the reasoner. It holds this many.
MAX_BATCH_SIZE = 256


Item = TypeVar("Item")


def batches(items: Iterable[Item], batch_size: int) -> Iterator[list[Item]]:
    result: Iterator[list[Item]] = minibatch(items, min(batch_size, MAX_BATCH_SIZE))
    return result


class BatchPipe(Pipe):
    def __init__(self, name: str) -> None:
        self.name = name
        register_extensions()

    def annotate(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = MAX_BATCH_SIZE) -> Iterator[Doc]:
        for docs in batches(stream, batch_size):
            try:
                self.annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

"""How all our components take Docs: a batch at a time, and a failing Doc alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from spacy.pipeline import Pipe, TrainablePipe
from spacy.tokens import Doc
from spacy.util import minibatch

from ..doc.extensions import register_extensions
from ..models.time_sharing import give_way
from ..models.turns import TURN

# An encoder's cache carries its outputs from the aligner to the reasoner. It holds this many.
MAX_BATCH_SIZE = 256


Item = TypeVar("Item")


def batches(items: Iterable[Item], batch_size: int) -> Iterator[list[Item]]:
    for batch in minibatch(items, min(batch_size, MAX_BATCH_SIZE)):
        give_way()
        yield batch


class InPlacePipe(Pipe):
    """Annotates each Doc in place, whatever the batch and its order."""

    name: str

    def annotate(self, docs: Sequence[Doc]) -> None:
        """Must give the same result when it is repeated on a Doc."""
        raise NotImplementedError

    def __call__(self, doc: Doc, **settings: Any) -> Doc:
        """`settings` are from `component_cfg`, for an `annotate` that takes them."""
        with TURN:
            self.annotate([doc], **settings)
        return doc

    def pipe(
        self, stream: Iterable[Doc], *, batch_size: int = MAX_BATCH_SIZE, **settings: Any
    ) -> Iterator[Doc]:
        for docs in batches(stream, batch_size):
            yield from self._annotated(docs, settings)

    def _annotated(self, docs: list[Doc], settings: dict[str, Any]) -> list[Doc]:
        """The error handler gets only a Doc that fails alone, and the others go on."""
        try:
            with TURN:
                self.annotate(docs, **settings)
            return docs
        except Exception as error:
            if len(docs) == 1:
                self.get_error_handler()(self.name, self, docs, error)
                return []
        middle = len(docs) // 2
        return self._annotated(docs[:middle], settings) + self._annotated(docs[middle:], settings)


class BatchPipe(InPlacePipe):
    """A component that learns nothing."""

    def __init__(self, name: str) -> None:
        self.name = name
        register_extensions()


class TrainableBatchPipe(InPlacePipe, TrainablePipe):
    def annotate(self, docs: Sequence[Doc]) -> None:
        self.set_annotations(docs, self.predict(docs))

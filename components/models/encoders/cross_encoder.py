"""The frozen NLI cross-encoder: one pass gives a pair's verdict and its phrases' vectors."""

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from spacy.util import registry
from thinc.util import get_torch_default_device
from tokenizers import Encoding

from ...english.syntax.spacing import collapse
from ...logic.labels import LABELS
from ..time_sharing import give_way
from ..turns import prepare_for_forks
from ..working_ahead import working_ahead
from .classifier import Classifier
from .encoding import (
    PairText,
    PhraseVectors,
    equal_length_batches,
    pool_states,
    pooling_matrix,
    too_long,
)
from .exports import export_file
from .feature_store import FeatureCache, FeatureStore, Floats
from .hub import CROSS_ENCODER, PINNED_REVISIONS, last_saved
from .runtimes import Runtime, TorchRuntime, tuned_runtime

Kept = TypeVar("Kept")


class PairReading(NamedTuple):
    """`states` is (phrases, layers, width); `log_probs` is the whole pair's, (3,)."""

    states: Floats
    log_probs: Floats


class _Pass(NamedTuple):
    """One sequence through the model. `states` has a (pieces, width) array for each layer."""

    encoding: Encoding
    log_probs: Floats
    states: list[Floats]


Passes = dict[tuple[str, str], _Pass]


class CrossEncoder:
    """The frozen NLI model, with caches of its outputs.

    Sequences are batched only with others of the same length, so no result depends on its batch.
    """

    def __init__(
        self,
        name: str,
        revision: str | None,
        tuned: bool,
        adapter: str | None,
        device: torch.device,
    ) -> None:
        prepare_for_forks()
        self.name, self.revision, self.adapter, self.device = name, revision, adapter, device
        model = self.model = Classifier(name, revision, adapter)
        self.tuned = tuned and device.type == "cpu" and model.is_deberta_v3
        self.width, self.max_pieces = model.width, model.max_pieces
        # Three layers: for words alone, words in their sentences, and words as the verdict sees
        # them.
        self.layers = (0, model.depth // 3, max(model.depth - 2, 1))
        version = model.digest if model.is_local or adapter else model.folder.name
        identity = f"{name}@{version}:{'int8' if self.tuned else 'float32'}"
        self._verdicts = FeatureCache(f"{identity}:verdict", entries=4096)
        self._readings = FeatureCache(f"{identity}:layers{self.layers}", entries=512)
        self._cosines = FeatureCache(f"{identity}:cosines{self.layers}", entries=256)
        self._reductions = FeatureCache(f"{identity}:reduced", entries=64)
        self._ahead: Callable[[], list[Passes]] = list
        # A pair is tokenized to check its length, and again to be read.
        self._encode = lru_cache(maxsize=512)(model.encode)

    def __reduce__(self) -> tuple[Callable[..., "CrossEncoder"], tuple[object, ...]]:
        """Pickle only the settings, so that each spawned worker loads the model for itself."""
        return shared_cross_encoder, (self.name, self.revision, self.tuned, self.adapter)

    def prepare(self) -> None:
        _ = self.runtime

    def prepare_export(self) -> None:
        """Do now what can fail or is slow only once. Opening the export waits for a first pair."""
        if not (self.tuned and export_file(self.model).exists()):
            self.prepare()

    @cached_property
    def runtime(self) -> Runtime:
        return tuned_runtime(self.model) if self.tuned else TorchRuntime(self.model, self.device)

    def attach(self, store: FeatureStore | None) -> None:
        for features in (self._verdicts, self._readings, self._cosines, self._reductions):
            features.attach(store)

    def count_pieces(self, premise: str, hypothesis: str) -> int:
        give_way()  # Indexing a long source takes seconds.
        return len(self.model.encode(collapse(premise), collapse(hypothesis)))

    def check_length(self, premise: str, hypothesis: str) -> None:
        self._tokenize(collapse(premise), collapse(hypothesis))

    def classify(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """Log-probabilities, (pairs, 3), in the order of LABELS."""
        texts = [(collapse(premise), collapse(hypothesis)) for premise, hypothesis in pairs]

        def compute(missing: list[int]) -> list[Floats]:
            encodings = [self._tokenize(*texts[index]) for index in missing]
            return self._run(encodings, (), lambda _, each: each.log_probs)

        rows = self._verdicts.fetch([_verdict_key(*pair) for pair in texts], compute)
        return np.array(rows, dtype=np.float32).reshape(-1, len(LABELS))

    def read_ahead(self, pairs: Sequence[tuple[str, str]]) -> Generator[list[int], None, None]:
        """The pairs' indices in parts, in the order in which other threads read them.

        While the caller works on a part, `read` takes its passes from there.
        """
        cores, unread = torch.get_num_threads(), defaultdict(list)
        if self.tuned and cores > 1 and not self._readings.store:
            for index, sides in enumerate(pairs):
                pair = collapse(sides[0]), collapse(sides[1])
                fits = len(self._encode(*pair)) <= self.max_pieces
                if fits and _verdict_key(*pair) not in self._verdicts:
                    unread[pair].append(index)
        if others := sorted(set(range(len(pairs))).difference(*unread.values())):
            yield others
        if not unread:
            return
        texts = list(unread)
        encodings = [self._encode(*pair) for pair in texts]

        def work(batch: list[int]) -> Passes:
            passes = self._passes([encodings[number] for number in batch], self.layers)
            return {texts[number]: done for number, done in zip(batch, passes, strict=True)}

        batches = equal_length_batches([*map(len, encodings)], self.runtime.tokens_per_batch)
        try:
            with closing(working_ahead(work, batches, cores)) as parts:
                for part, self._ahead in parts:
                    yield [index for batch in part for n in batch for index in unread[texts[n]]]
        finally:
            self._ahead = list

    def read(self, pairs: Sequence[PairText]) -> list[PairReading]:
        def compute(missing: list[int]) -> list[Floats]:
            chosen = [pairs[index] for index in missing]
            return self._pass_over(chosen, lambda n, done: _pack(chosen[n], done))

        keys = [_reading_key(pair) for pair in pairs]
        shape, split = (-1, len(self.layers), self.width), len(LABELS)
        readings = [
            PairReading(packed[split:].reshape(shape), packed[:split])
            for packed in self._readings.fetch(keys, compute)
        ]
        # `epr audit` asks for these pairs' verdicts next, which should not take a second pass.
        self._verdicts.remember(
            {
                _verdict_key(p.text, h.text): r.log_probs.copy()
                for (p, h), r in zip(pairs, readings, strict=True)
            }
        )
        return readings

    def compare_words(self, pairs: Sequence[PairText], words: Sequence[PairText]) -> list[Floats]:
        """(premise words, hypothesis words, layers): cosines of each pair's centred states.

        `words` has the same texts, cut into words. The pass also serves `read` of `pairs`.
        """

        def compute(missing: list[int]) -> list[Floats]:
            def both(number: int, done: _Pass) -> tuple[Floats, Floats]:
                index = missing[number]
                return _pack(pairs[index], done), _word_cosines(words[index], done)

            chosen = [pairs[index] for index in missing]
            packed, cosines = zip(*self._pass_over(chosen, both), strict=True)
            self._readings.keep(dict(zip(map(_reading_key, chosen), packed, strict=True)))
            return list(cosines)

        return self._cosines.fetch([_reading_key(pair) for pair in words], compute)

    def _pass_over(
        self, pairs: Sequence[PairText], keep: Callable[[int, _Pass], Kept]
    ) -> list[Kept]:
        """Run the pairs as `_run` does, reusing the passes that `read_ahead` has made."""
        ahead = {pair: done for passes in self._ahead() for pair, done in passes.items()}
        texts = [(premise.text, hypothesis.text) for premise, hypothesis in pairs]
        rest = [number for number, pair in enumerate(texts) if pair not in ahead]
        encodings = [self._tokenize(*texts[number]) for number in rest]
        run = self._run(encodings, self.layers, lambda n, done: keep(rest[n], done))
        kept = dict(zip(rest, run, strict=True))
        return [kept[n] if n in kept else keep(n, ahead[pair]) for n, pair in enumerate(texts)]

    def read_and_reduce(
        self,
        pairs: Sequence[PairText],
        layers: Sequence[int],
        reduce: Callable[[PairText, PairReading], Floats],
    ) -> list[Floats]:
        """Read pairs as `read` does, but keep only what `reduce` makes of each reading.

        This is for pairs with so many phrases that their states cannot all be kept.
        """

        def reduced(pair: PairText, done: _Pass) -> Floats:
            states = pool_states(_pooling_matrix(pair, done.encoding), np.hstack(done.states))
            by_layer = np.stack(states).reshape(-1, len(layers), self.width)
            return reduce(pair, PairReading(by_layer, done.log_probs))

        def compute(missing: list[int]) -> list[Floats]:
            encodings = [self._tokenize(pairs[i][0].text, pairs[i][1].text) for i in missing]
            return self._run(encodings, layers, lambda n, done: reduced(pairs[missing[n]], done))

        keys = [repr([reduce.__name__, *layers, *map(tuple, pair)]) for pair in pairs]
        return self._reductions.fetch(keys, compute)

    def piece_states(self, pairs: Sequence[tuple[str, str]], layer: int) -> list[PairReading]:
        """Each pair's verdict, and the (pieces, width) states that go into a layer."""
        texts = [(collapse(premise), collapse(hypothesis)) for premise, hypothesis in pairs]

        def compute(missing: list[int]) -> list[Floats]:
            encodings = [self._tokenize(*texts[index]) for index in missing]
            return self._run(encodings, [layer], lambda _, done: np.append(*done[1:]))

        keys = [f"{layer}\n{_verdict_key(*pair)}" for pair in texts]
        return [
            PairReading(packed[len(LABELS) :].reshape(-1, self.width), packed[: len(LABELS)])
            for packed in self._reductions.fetch(keys, compute)
        ]

    def word_vectors(self, words: Sequence[str]) -> Floats:
        """(words, width): unit vectors from the table of word pieces, which takes no pass."""
        means = [
            self.runtime.embed(np.array(ids)).mean(axis=0) for ids in self.model.pieces_of(words)
        ]
        centred = np.array(means, dtype=np.float32).reshape(-1, len(self._centre)) - self._centre
        vectors: Floats = centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-9)
        return vectors

    @cached_property
    def _centre(self) -> Floats:
        centre: Floats = self.runtime.embed(np.arange(0, self.model.piece_count, 32)).mean(axis=0)
        return centre

    def phrase_vectors(self, pairs: Sequence[PairText]) -> list[PhraseVectors]:
        return [PhraseVectors(states[:, 0], states[:, 1]) for states, _ in self.read(pairs)]

    def _tokenize(self, premise: str, hypothesis: str) -> Encoding:
        encoding = self._encode(premise, hypothesis)
        if len(encoding) > self.max_pieces:
            first, second = (encoding.sequence_ids.count(side) for side in (0, 1))
            raise too_long(
                f"{'premise' if first >= second else 'hypothesis'} is too long: the pair takes "
                f"{len(encoding)} word pieces (premise {first}, hypothesis {second})",
                self.name,
                self.max_pieces,
            )
        return encoding

    def _run(
        self,
        encodings: Sequence[Encoding],
        layers: Sequence[int],
        keep: Callable[[int, _Pass], Kept],
    ) -> list[Kept]:
        """Run the model. `keep` reduces each pass at once, since token states are large."""
        runtime = self.runtime

        def work(batch: list[int]) -> dict[int, Kept]:
            passes = self._passes([encodings[index] for index in batch], layers)
            return {index: keep(index, done) for index, done in zip(batch, passes, strict=True)}

        batches = equal_length_batches([len(each) for each in encodings], runtime.tokens_per_batch)
        kept: dict[int, Kept] = {}
        for rows in runtime.map(work, batches):
            kept |= rows
            give_way()
        return [kept[index] for index in range(len(encodings))]

    def _passes(self, encodings: Sequence[Encoding], layers: Sequence[int]) -> list[_Pass]:
        """One batch, of equal lengths."""
        ids = np.array([each.ids for each in encodings])
        types = np.array([each.type_ids for each in encodings]) if self.model.takes_types else None
        logits, states = self.runtime.run(ids, layers, types)
        log_probs = self.model.log_probs(logits)
        return [
            _Pass(encoding, log_probs[row].copy(), [layer[row] for layer in states])
            for row, encoding in enumerate(encodings)
        ]


def _verdict_key(premise: str, hypothesis: str) -> str:
    """A pair's cache key. It is unambiguous, since collapsed sides have no line breaks."""
    return f"{premise}\n{hypothesis}"


def _reading_key(pair: PairText) -> str:
    return repr([tuple(side) for side in pair])


def _word_cosines(words: PairText, done: _Pass) -> Floats:
    """Cosines between the two sides' words at each layer. Like `pool_states`, it avoids BLAS."""
    weights, pieces = _pooling_matrix(words, done.encoding), np.hstack(done.states)
    # Most words are one piece.
    means = pieces[weights.argmax(axis=1)]
    if (split := weights.max(axis=1) < 1).any():
        means[split] = pool_states(weights[split], pieces)
    means -= means.mean(axis=0)
    states, count = means.reshape(len(means), len(done.states), -1), len(words[0].phrases)
    norms = np.maximum(np.sqrt(np.einsum("wld,wld->wl", states, states)), 1e-9)
    products = np.einsum("pld,hld->phl", states[:count], states[count:])
    cosines: Floats = products / (norms[:count, None] * norms[count:])
    return cosines


def _pack(pair: PairText, done: _Pass) -> Floats:
    """The pair's log-probabilities, then each phrase's mean states."""
    weights = _pooling_matrix(pair, done.encoding)
    return np.concatenate([done.log_probs, *pool_states(weights, np.hstack(done.states))])


def _pooling_matrix(pair: PairText, encoding: Encoding) -> Floats:
    offsets, owners = encoding.offsets, encoding.sequence_ids
    return np.vstack(
        [
            pooling_matrix(
                side,
                [at if of == number else (0, 0) for at, of in zip(offsets, owners, strict=True)],
            )
            for number, side in enumerate(pair)
        ]
    )


@cache
def _shared(
    name: str,
    revision: str | None,
    tuned: bool,
    adapter: str | None,
    device: torch.device,
    _saved: object,
) -> CrossEncoder:
    return CrossEncoder(name, revision, tuned, adapter, device)


@registry.misc("spacy_epr.CrossEncoder.v1")
def shared_cross_encoder(
    name: str = CROSS_ENCODER,
    revision: str | None = None,
    tuned: bool = True,
    adapter: str | None = None,
) -> CrossEncoder:
    """The shared encoder for these settings, so that components make one pass over each pair."""
    revision = revision or PINNED_REVISIONS.get(name)
    return _shared(name, revision, tuned, adapter, get_torch_default_device(), last_saved(name))

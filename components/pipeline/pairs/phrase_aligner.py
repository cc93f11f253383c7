"""`phrase_aligner`: finds each phrase's partners, from word links or as the thesis does."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ... import InputError
from ...doc.links import PhraseLink, pair_text, show_links
from ...doc.pair import side_texts
from ...logic.epr import alignment
from ...logic.epr.alignment import Matcher, RoleAware
from ...models.encoders.cross_encoder import CrossEncoder
from ...models.encoders.encoding import PairText, PhraseEncoder, PhraseVectors
from ...models.encoders.feature_store import FeatureStore
from ...models.heads.word_aligner import WordLinker
from ..batching import BatchPipe


@registry.misc("spacy_epr.mutual_best.v1")
def create_mutual_best() -> Matcher:
    return alignment.mutual_best


@Language.factory(
    "phrase_aligner",
    default_config={
        "encoder": {"@misc": "spacy_epr.CrossEncoder.v1"},
        "matcher": {"@misc": "spacy_epr.mutual_best.v1"},
        "gamma": 0.6,
        "role_aware": True,
        "role_bonus": 0.15,
        "order_penalty": 0.1,
        "leftover_floor": 0.0,
        "words": None,
    },
    assigns=["doc.spans"],
)
def make_phrase_aligner(
    nlp: Language,
    name: str,
    encoder: PhraseEncoder,
    matcher: Matcher,
    gamma: float,
    role_aware: bool,
    role_bonus: float,
    order_penalty: float,
    leftover_floor: float,
    words: Any = None,
) -> "PhraseAligner":
    if words and not isinstance(encoder, CrossEncoder):
        raise InputError("`words` reads both sides together, so `encoder` must be a cross-encoder")
    if not 0 <= gamma <= 1:
        raise InputError(f"gamma must be between 0 and 1, got {gamma}")
    roles = RoleAware(role_bonus, order_penalty, leftover_floor) if role_aware else None
    return PhraseAligner(name, encoder, matcher, gamma, roles, words)


class PhraseAligner(BatchPipe):
    """With `words`, the links come from there, and the thesis's settings are not used."""

    def __init__(
        self,
        name: str,
        encoder: PhraseEncoder,
        matcher: Matcher,
        gamma: float,
        roles: RoleAware | None,
        words: WordLinker | None = None,
    ) -> None:
        super().__init__(name)
        self.encoder, self.matcher = encoder, matcher
        self.gamma, self.roles, self.words = gamma, roles, words

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        features: str | None = None,
    ) -> None:
        """`features` is the path of a store for the encoder's outputs during training."""
        self.encoder.attach(FeatureStore(features) if features else None)

    def prepare(self) -> None:
        self.encoder.prepare()

    def check_texts(self, premise: str, hypothesis: str) -> None:
        """Called before a pair is tokenized."""
        self.encoder.check_length(premise, hypothesis)

    def look_ahead(self, docs: Sequence[Doc]) -> Generator[list[int], None, None]:
        """A batch's indices in parts, each to go through the pipeline as the encoder reads on."""
        if isinstance(self.encoder, CrossEncoder) and all("sides" in doc.spans for doc in docs):
            yield from self.encoder.read_ahead([side_texts(doc) for doc in docs])
        else:
            yield list(range(len(docs)))

    def annotate(self, docs: Sequence[Doc]) -> None:
        texts = [pair_text(doc) for doc in docs]
        if self.words:
            found = self.words.link(cast(CrossEncoder, self.encoder), docs)
        else:
            found = list(map(self._by_similarity, docs, texts, self.encoder.phrase_vectors(texts)))
        for doc, (premise, hypothesis), links in zip(docs, texts, found, strict=True):
            count = len(premise.phrases)
            if premise == hypothesis:
                links = [PhraseLink(number, count + number, 1.0) for number in range(count)]
            single = sorted(set(range(count)) - {link.premise for link in links if link.sure})
            links += [PhraseLink(number, None, 0.0) for number in single]
            doc.spans["phrases"].attrs["candidates"] = [list(link) for link in links]
            doc.spans["phrases"].attrs.pop("explanation", None)
            show_links(doc, links)

    def _by_similarity(self, doc: Doc, pair: PairText, vectors: PhraseVectors) -> list[PhraseLink]:
        """Equations 3.1 and 3.2: one link for each phrase of the hypothesis."""
        count = len(pair[0].phrases)
        similarity = alignment.similarities(*vectors, count, self.gamma)
        if self.roles:
            roles = doc.spans["phrases"].attrs["roles"]
            matches = self.roles.match(self.matcher, similarity, roles[:count], roles[count:])
        else:
            matches = self.matcher(similarity)
        partners = {h: p for p, h in matches}
        return [
            PhraseLink(partners[h], count + h, float(similarity[partners[h], h]))
            if h in partners
            else PhraseLink(None, count + h, 0.0)
            for h in range(similarity.shape[1])
        ]

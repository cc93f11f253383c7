"""`phrase_aligner`: finds each phrase's partner, by the thesis's equations 3.1 and 3.2."""

from collections.abc import Callable, Iterable, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..errors import InputError
from ..links import PhraseLink, pair_text
from ..logic.epr import alignment
from ..logic.epr.alignment import Floats, Matcher, Matches, RoleAware
from ..models.encoders.encoding import PhraseEncoder
from ..models.encoders.feature_store import FeatureStore
from ..pair import side_texts
from .batching import BatchPipe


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
) -> "PhraseAligner":
    if not 0 <= gamma <= 1:
        raise InputError(f"gamma must be between 0 and 1, got {gamma}")
    roles = RoleAware(role_bonus, order_penalty, leftover_floor) if role_aware else None
    return PhraseAligner(name, encoder, matcher, gamma, roles)


class PhraseAligner(BatchPipe):
    def __init__(
        self,
        name: str,
        encoder: PhraseEncoder,
        matcher: Matcher,
        gamma: float,
        roles: RoleAware | None,
    ) -> None:
        super().__init__(name)
        self.encoder, self.matcher = encoder, matcher
        self.gamma, self.roles = gamma, roles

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

    def look_ahead(self, docs: Sequence[Doc]) -> None:
        """Called with a batch before the first component gets it."""
        if hasattr(self.encoder, "read_ahead"):
            self.encoder.read_ahead([side_texts(doc) for doc in docs if "sides" in doc.spans])

    def annotate(self, docs: Sequence[Doc]) -> None:
        texts = [pair_text(doc) for doc in docs]
        for doc, pair, vectors in zip(docs, texts, self.encoder.phrase_vectors(texts), strict=True):
            attrs, count = doc.spans["phrases"].attrs, len(pair[0].phrases)
            similarity = alignment.similarities(*vectors, count, self.gamma)
            if pair[0] == pair[1]:
                matches = [(number, number) for number in range(count)]
            elif self.roles:
                roles = attrs["roles"]
                matches = self.roles.match(self.matcher, similarity, roles[:count], roles[count:])
            else:
                matches = self.matcher(similarity)
            attrs["links"] = [list(link) for link in _links(matches, similarity)]
            attrs.pop("explanation", None)


def _links(matches: Matches, similarity: Floats) -> list[PhraseLink]:
    """In the hypothesis's order, then the premise's unaligned phrases."""
    premise_count, hypothesis_count = similarity.shape
    partners = {h: p for p, h in matches}
    links = [
        PhraseLink(partners[h], premise_count + h, float(similarity[partners[h], h]))
        if h in partners
        else PhraseLink(None, premise_count + h, 0.0)
        for h in range(hypothesis_count)
    ]
    single = sorted(set(range(premise_count)) - set(partners.values()))
    return links + [PhraseLink(p, None, 0.0) for p in single]

"""A side as the units that a proof compares: words, operators and quantities."""

from dataclasses import dataclass
from enum import Enum, auto

from spacy.tokens import Span, Token

from ..english.lexicon.operator_words import BOUNDS, OperatorKind, Sense
from ..english.operators.finding import Operator, operators_in
from ..english.quantities.extraction import find_quantities
from ..english.quantities.quantity import Quantity
from ..english.syntax.clauses import Sentence, plain, sentences
from ..logic.natlog.relations import EQ
from .edit_words import ARTICLES, FILLERS

_SIGNS = frozenset("%$£€&/<>=+−")


class UnitKind(Enum):
    WORD = auto()
    FILLER = auto()  # articles, helping verbs and emphasis
    OPERATOR = auto()
    QUANTITY = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """A word, operator or quantity. Units with the same `key` mean the same.

    `text` has the unit's words, normalised but still inflected.
    """

    key: str
    text: str
    tokens: range
    role: UnitKind
    operator: Operator | None = None
    quantity: Quantity | None = None

    @property
    def sense(self) -> Sense | None:
        return self.operator.sense if self.operator else None


class Side:
    def __init__(self, span: Span, known_keys: dict[str, str]) -> None:
        """`known_keys` is shared by both sides, so a word that is tagged two ways has one key."""
        self.span, self.doc = span, span.doc
        quantities = find_quantities(span)
        hidden = {q.tokens.start for q in quantities if _negates_its_own_bound(q)}
        self.sentences = [Sentence(part, hidden) for part in sentences(span)]
        self.operators = [found for part in self.sentences for found in operators_in(part)]
        self.units = self._read_units(quantities, known_keys)

    def sentence_at(self, index: int) -> Sentence:
        return next(part for part in self.sentences if index < part.stop)

    def in_subject(self, index: int) -> bool:
        """Whether a token comes before its sentence's main predicate."""
        sentence = self.sentence_at(index)
        if sentence.main_clause.verb is None:  # a caption: "A man riding a horse"
            verbs = (t.i for t in sentence.tokens if t.pos_ == "VERB" and t.dep_ != "amod")
            return index < next(verbs, sentence.stop)
        return index < sentence.predicate_start(sentence.main_clause)

    def _read_units(self, quantities: list[Quantity], known_keys: dict[str, str]) -> list[Unit]:
        spoken = {op.tokens.start: op for op in self.operators if _is_one_unit(op)}
        unspoken = {op.tokens.start: op for op in self.operators if not op.tokens}
        figures = {quantity.tokens.start: quantity for quantity in quantities}
        units: list[Unit] = []
        stop = self.span.start
        for token in self.span:
            index = token.i
            if generic := unspoken.get(index):
                units.append(Unit(_key(generic), "", generic.tokens, UnitKind.OPERATOR, generic))
            if index < stop:
                continue
            if quantity := figures.get(index) or _bounded_figure(spoken.get(index), figures):
                own = range(index, quantity.tokens.stop)
                inner = next((spoken[i] for i in own if i in spoken), None)
                stop = max(quantity.tokens.stop, inner.tokens.stop if inner else 0)
                key = self._text(own) + quantity.unit_of_measure
                tokens = range(index, stop)
                units.append(
                    Unit(key, self._text(tokens), tokens, UnitKind.QUANTITY, inner, quantity)
                )
            elif operator := spoken.get(index):
                stop = operator.tokens.stop
                text = self._text(operator.tokens)
                key = _key(operator, text)
                if operator.sense.kind is not OperatorKind.MODAL:  # "shall" can mean two things
                    key = known_keys.setdefault(text, key)
                units.append(Unit(key, text, operator.tokens, UnitKind.OPERATOR, operator))
            elif token.text in _SIGNS or not (token.is_punct or token.is_space):
                word = plain(token)
                key = known_keys.setdefault(word, _word_key(token, word))
                role = UnitKind.FILLER if _is_filler(token, word, spoken) else UnitKind.WORD
                units.append(Unit(key, word, range(index, index + 1), role))
        return units

    def _text(self, tokens: range) -> str:
        return " ".join(plain(self.doc[index]) for index in tokens)


def extent(units: list[Unit]) -> range:
    return range(units[0].tokens.start, units[-1].tokens.stop) if units else range(0)


def content(units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.role is not UnitKind.FILLER]


def pronoun_sort(text: str) -> str:
    """What a word such as "nobody" or "everything" ranges over. Empty for a plain determiner."""
    if text.endswith(("body", "no one", "- one", "noone", "yone", "meone", "whoever")):
        return "person"
    return next((sort for sort in ("thing", "where") if text.endswith(sort)), "")


def _key(operator: Operator, text: str = "") -> str:
    sense = operator.sense
    number = text if sense.amount and sense.amount.slack is not EQ else ""
    return f"<{sense.name}>{pronoun_sort(text)}{number}"


def _is_one_unit(operator: Operator) -> bool:
    """Whether the operator becomes an operator unit.

    Predicates, superlatives and comparatives stay ordinary words, which a model can relate.
    """
    return bool(operator.tokens) and operator.sense.kind not in (
        OperatorKind.PREDICATE,
        OperatorKind.SUPERLATIVE,
        OperatorKind.COMPARATIVE,
    )


def _bounded_figure(operator: Operator | None, figures: dict[int, Quantity]) -> Quantity | None:
    """The figure after "only", as in "only 14". Other bounds are already part of their quantity."""
    if operator is None or operator.sense is not BOUNDS["only"]:
        return None
    return figures.get(operator.tokens.start + 1)


def _negates_its_own_bound(quantity: Quantity) -> bool:
    """Whether the quantity starts with a denial that its interval includes: "not exceed 10 MB"."""
    words = [plain(token) for token in quantity.span]
    return words[0] in ("not", "no", "never") and words[1:2] not in (["more"], ["less"], ["fewer"])


def _word_key(token: Token, word: str) -> str:
    inflects = token.pos_ in ("NOUN", "VERB", "AUX") and token.lemma_ and word == token.lower_
    if word in ("is", "are", "am", "was", "were"):
        return "be"
    return token.lemma_.lower() if inflects else word


def _is_filler(token: Token, word: str, operators: dict[int, Operator]) -> bool:
    if word in ARTICLES or word in FILLERS:
        return True
    following = operators.get(token.i + 1)
    if (
        token.lemma_ == "do"
        and following is not None
        and following.sense.kind is OperatorKind.ADVERB
    ):
        return True
    if (
        token.lemma_ in ("be", "do")
        and following is not None
        and following.sense.kind is OperatorKind.MODAL
    ):
        return True
    if word == "that":
        return token.dep_ == "mark"
    if word in ("at", "all") and token.i > 0 and token.i + 1 < len(token.doc):
        return "at all" in (f"{word} {token.nbor().lower_}", f"{token.nbor(-1).lower_} {word}")
    return token.dep_ == "aux" and token.lemma_ in ("be", "do", "have")

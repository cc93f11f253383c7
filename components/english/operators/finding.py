"""Finding a text's operators: negation, quantifiers, modals, conditions and the like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from spacy.tokens import Span, Token

from ...logic.natlog.relations import Context, Polarity, polarity
from ..lexicon import operator_words as words
from ..lexicon.operator_words import (
    BOUNDS,
    BOUNDS_AFTER,
    COMPARATIVES,
    PREDICATES,
    SENSES,
    SHARED_COUNT,
    OperatorKind,
    Sense,
)
from ..syntax.clauses import VERBS, Sentence, sentences
from .scopes import REACH, Reach, is_subject

_FIRST_WORDS = frozenset(words.first_words()) | words.ORDINALS
_LONGEST = max(len(phrase.split()) for phrase in (*SENSES, *BOUNDS))


@dataclass(frozen=True, slots=True)
class Operator:
    """An operator in a sentence. `tokens` is empty for the unspoken "all" of "Staff must sign"."""

    tokens: range
    sense: Sense
    reach: Reach

    def context_at(self, index: int) -> Context | None:
        if index in self.reach.restrictor:
            return self.sense.restrictor
        return self.sense.scope if any(index in part for part in self.reach.scope) else None


def find_operators(span: Span) -> list[Operator]:
    """The operators, outermost first. Scope follows word order, so that is left to right."""
    return [found for part in sentences(span) for found in operators_in(Sentence(part))]


def operators_in(sentence: Sentence) -> list[Operator]:
    found: list[Operator] = []
    index = sentence.start
    while index < sentence.stop:
        match = _match(sentence, index)
        if match is None:
            word = range(index, index + 1)
            found += [Operator(word, *each) for each in compared_counts(sentence, index)]
            index += 1
            continue
        tokens, sense = match
        index = tokens.stop
        chosen = _in_use(sentence, tokens, sense, found)
        if chosen is None:
            continue
        if chosen.kind is OperatorKind.QUANTIFIER and sentence.word(tokens.stop) == "of":
            tokens = range(tokens.start, tokens.stop + 1)
        if chosen.kind is OperatorKind.MODAL and (
            generic := _generic_subject(sentence, tokens, found)
        ):
            found = sorted([generic, *found], key=lambda operator: operator.tokens.start)
        found.append(Operator(tokens, chosen, REACH[chosen.kind](sentence, tokens)))
    return found


def _match(sentence: Sentence, start: int) -> tuple[range, Sense] | None:
    """The longest phrase of the table that starts here."""
    first, token = sentence.word(start), sentence.tokens[start - sentence.start]
    if first in _FIRST_WORDS:
        ahead = [sentence.word(index) for index in range(start, start + _LONGEST)]
        for length in range(min(_LONGEST, sentence.stop - start), 0, -1):
            phrase, stop = " ".join(ahead[:length]), start + length
            if phrase in BOUNDS and (end := _number_end(sentence, stop)) > stop:
                return range(start, end), BOUNDS[phrase]
            if phrase in SENSES:
                return range(start, stop), SENSES[phrase]
    if token.lemma_ in PREDICATES:
        return range(start, start + 1), PREDICATES[token.lemma_]
    if sentence.word(start + 1) == "or" and token.like_num:
        bound = BOUNDS_AFTER.get(f"or {sentence.word(start + 2)}")
        return (range(start, start + 3), bound) if bound else None
    if sentence.word(start - 1) == "the" and (first in words.ORDINALS or token.tag_ == "JJS"):
        return range(start, start + 1), words.SUPERLATIVE
    return None


def _number_end(sentence: Sentence, start: int) -> int:
    doc, index = sentence.doc, start
    if index < sentence.stop and (doc[index].is_currency or sentence.word(index) == "a"):
        index += 1
    first = index
    while index < sentence.stop and (doc[index].like_num or sentence.word(index) == "dozen"):
        index += 1
    return index if index > first else start


def _in_use(
    sentence: Sentence, tokens: range, sense: Sense, earlier: Sequence[Operator]
) -> Sense | None:
    """The sense that the words have here, if they are an operator at all."""
    token, word = sentence.doc[tokens.start], sentence.word(tokens.start)
    above = [operator for operator in earlier if operator.context_at(tokens.start)]
    if sense.kind is OperatorKind.IDIOM or _is_hyphenated(sentence, tokens):
        return None
    if sense.kind is OperatorKind.PREDICATE:
        return sense if _takes_complement(sentence, token) else None
    if sense.kind is OperatorKind.QUANTIFIER:
        return _quantifier_in_use(sentence, tokens, sense, above)
    if sense.kind is OperatorKind.MODAL:
        if len(tokens) == 1 and token.pos_ in ("NOUN", "PROPN"):  # in May, a can
            return None
        # "No employee shall" forbids: it denies a permission.
        denied = any(operator.sense is SENSES["no"] for operator in above)
        return SENSES["may"] if denied and word in ("shall", "must") else sense
    if sense.kind is OperatorKind.FOCUS:
        return sense if sentence.word(tokens.stop) not in ("", ".", ",") else None
    if word == "nor":
        return None if any(operator.sense.amount for operator in above) else sense
    if word == "when":  # a condition in "When it rains, we stay", a date in "When it rained"
        return sense if token.head.dep_ == "advcl" and not _is_past(token.head) else None
    if word == "if" and len(tokens) == 1 and token.head.head.lemma_ in words.ASKING:
        return SENSES["whether"] if token.head.head.i < token.i else sense
    if word == "than":
        if any(tokens.stop in op.reach.restrictor[:1] for op in earlier):
            return None  # what follows is the second of two counts
        return None if _number_end(sentence, tokens.stop) > tokens.stop else sense
    if word == "too":
        return sense if REACH[sense.kind](sentence, tokens).scope[0] else None
    return sense


def _quantifier_in_use(
    sentence: Sentence, tokens: range, sense: Sense, above: Sequence[Operator]
) -> Sense | None:
    token, word = sentence.doc[tokens.start], sentence.word(tokens.start)
    before, after = sentence.word(tokens.start - 1), sentence.word(tokens.stop)
    rest = [sentence.word(index) for index in range(tokens.stop, sentence.stop)]
    if sense is SENSES["any"]:
        # Where nothing licenses "any" as "some", it offers a free choice and means "all".
        licensed = any(_reverses(operator.context_at(tokens.start)) for operator in above)
        return sense if licensed or "?" in rest else SENSES["all"]
    if len(tokens) > 1:
        return sense
    if word == "neither" and "nor" in rest:
        return words.NEITHER
    if word == "both" and (token.dep_ == "preconj" or "and" in rest[:4]):
        return None
    if word == "no" and (after in (",", ".", "!", "") or after.isdigit()):
        return None
    if word == "few" and (before in ("last", "next", "first", "past", "these", "those", "every")):
        return None
    if word == "most" and after != "of":
        if before == "the":
            return words.SUPERLATIVE
        # The parser takes "most tall men" for a superlative, which would need a determiner.
        plural = any(t.tag_ == "NNS" for t in sentence.doc[tokens.stop : tokens.stop + 2])
        bare = token.i == sentence.start or (plural and token.nbor(-1).pos_ == "VERB")
        return sense if token.dep_ != "advmod" or bare else None
    if word in ("all", "both", "each") and after != "of" and tokens.stop < sentence.stop:
        floats = sentence.doc[tokens.stop].pos_ in (*VERBS, "ADP", "ADV", "PUNCT")
        return None if floats and token.i > sentence.start and token.dep_ != "det" else sense
    return sense


def _reverses(context: Context | None) -> bool:
    return context is not None and polarity([context]) is not Polarity.UP


def _is_hyphenated(sentence: Sentence, tokens: range) -> bool:
    """Whether the words start a hyphenated compound, as in "a no-fly zone" and "all-terrain"."""
    return sentence.word(tokens.stop) == "-" and not sentence.doc[tokens[-1]].whitespace_


def _is_past(verb: Token) -> bool:
    return any(token.tag_ == "VBD" for token in (verb, *verb.lefts))


def _takes_complement(sentence: Sentence, token: Token) -> bool:
    if token.lemma_ in words.PREDICATE_MARKERS:
        return sentence.word(token.i + 1) in words.PREDICATE_MARKERS[token.lemma_]
    return (token.pos_ == "VERB" and token.dep_ != "amod") or token.lemma_ in words.NOUN_PREDICATES


def _generic_subject(
    sentence: Sentence, modal: range, earlier: Sequence[Operator]
) -> Operator | None:
    """The unspoken "all" before a rule's bare plural subject."""
    if sentence.word(modal.start) in ("could", "might", "had", "able", "unable"):
        return None
    clause = sentence.clause_at(modal.start)
    head = sentence.doc[modal.start]
    subject = next(
        (c for word in (head, head.head) for c in word.lefts if c.dep_.startswith("nsubj")), None
    )
    if subject is None or not (subject.tag_ == "NNS" or subject.lower_ in words.COLLECTIVES):
        return None
    start = subject.left_edge.i
    if any(child.dep_ in ("det", "poss", "nummod", "predet") for child in subject.lefts):
        return None
    if any(start <= operator.tokens.stop <= subject.i for operator in earlier if operator.tokens):
        return None
    tokens = range(start, start)
    if not is_subject(sentence, range(start, start + 1), clause):
        return None
    restrictor = range(start, sentence.scope_end(start, subject.right_edge.i + 1, of_subject=True))
    return Operator(tokens, words.GENERIC, Reach(restrictor, (range(modal.start, clause.stop),)))


_NOUNS = frozenset({"NOUN", "PROPN"})
_IN_A_BARE_PHRASE = _NOUNS | {"ADJ", "CCONJ"}


def compared_counts(sentence: Sentence, word: int) -> Iterator[tuple[Sense, Reach]]:
    """The senses and reach of "more" or "fewer", over its own phrase and a second counted thing."""
    if sentence.word(word) not in COMPARATIVES:
        return
    clause = sentence.clause_at(word)
    if sentence.doc[word].tag_ == "RBR" and word > clause.start:
        return  # "has more careful plans than Tom"
    ahead = range(word + 1, sentence.scope_end(word, sentence.stop, of_subject=True))
    than = next((index for index in ahead if sentence.word(index) == "than"), None)
    counted = _bare_phrase(sentence, word + 1)
    if than is None or not counted:
        return
    earlier = (t.i for t in reversed(sentence.doc[clause.start : word]) if t.pos_ in VERBS)
    verb = next((range(index, index + 1) for index in earlier), range(0))
    standard = _bare_phrase(sentence, than + 1)
    is_counted = counted.stop == than and standard and sentence.doc[standard[-1]].pos_ == "NOUN"
    # In "men own more cars than women do", the second noun is another subject.
    if not is_counted or (verb and sentence.word(standard.stop) in ("do", "does", "did")):
        follows = clause.verb is not None and clause.verb > than
        predicate = range(sentence.predicate_start(clause), ahead.stop) if follows else verb
        yield SHARED_COUNT, Reach(range(word + 1, than), (predicate,))
        return
    first, second = COMPARATIVES[sentence.word(word)]
    yield first, Reach(counted, (verb, range(standard.stop, ahead.stop)))
    yield second, Reach(standard)


def _bare_phrase(sentence: Sentence, start: int) -> range:
    """Adjectives and nouns with no determiner, up to the last noun."""
    words = sentence.doc[start : sentence.stop]
    run = takewhile(lambda token: token.pos_ in _IN_A_BARE_PHRASE, words)
    return range(start, max((t.i + 1 for t in run if t.pos_ in _NOUNS), default=start))

"""The words that each kind of operator governs."""

from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import NamedTuple

from spacy.tokens import Token

from ..lexicon.operator_words import RELATIVE_PRONOUNS, OperatorKind
from ..syntax.clauses import FINITE_TAGS, NOMINALS, SUBJECTS, VERBS, Clause, Sentence
from ..syntax.conditionals import marked_end

_NOUN_MODIFIERS = frozenset(
    {"det", "predet", "nummod", "quantmod", "advmod", "amod", "compound", "nmod", "neg", "preconj"}
)


class Reach(NamedTuple):
    restrictor: range = range(0)
    scope: tuple[range, ...] = ()


def _quantifier(sentence: Sentence, words: range) -> Reach:
    clause = sentence.clause_at(words[-1])
    if clause.verb is not None and is_subject(sentence, words, clause):
        start = max(sentence.predicate_start(clause), words.stop)
        end = sentence.scope_end(clause.verb, clause.stop, of_subject=True)
        stop = sentence.scope_end(words.stop, start, of_subject=True)
        return Reach(range(words.stop, stop), (range(start, end),))
    noun = _noun_of(sentence.doc[words[-1]])
    limit = _right_limit(sentence, words, clause)
    stop = min(max(noun.right_edge.i + 1, words.stop), limit)
    nominal = takewhile(lambda token: token.pos_ not in VERBS, sentence.doc[words.stop : limit])
    if any(sentence.word(token.i) in RELATIVE_PRONOUNS for token in nominal):
        stop = limit
    verb = _governing_verb(sentence, words, noun)
    if verb is not None and clause.start <= verb < words.start:
        return Reach(range(words.stop, stop), (range(verb, words.start), range(stop, limit)))
    if noun.dep_ in SUBJECTS or noun.dep_ == "ROOT":
        return Reach(range(words.stop, stop), (range(stop, limit),))
    if clause.verb == stop and sentence.doc[clause.start].pos_ == "ADP":
        # Inverted, as in "Under no circumstances may staff leave".
        return Reach(range(words.stop, stop), (range(stop, sentence.scope_end(stop, clause.stop)),))
    return Reach(range(words.stop, stop))


def is_subject(sentence: Sentence, words: range, clause: Clause) -> bool:
    """Whether these words start the subject of their clause."""
    if clause.verb is None or clause.verb < words.stop:
        return False
    before = sentence.previous(words.start)
    if before is None or before.i < clause.start or before.is_punct:
        return True
    if sentence.word(before.i) in RELATIVE_PRONOUNS:
        return True
    return _noun_of(sentence.doc[words[-1]]).dep_ in SUBJECTS or before.pos_ == "SCONJ"


def _noun_of(token: Token) -> Token:
    while token.dep_ in _NOUN_MODIFIERS and token.head.i > token.i and token.head.pos_ not in VERBS:
        token = token.head
    return token.head if token.dep_ == "prep" and token.lower_ == "of" else token


def _governing_verb(sentence: Sentence, words: range, noun: Token) -> int | None:
    """The verb that this object belongs to: "kissed" in "He kissed no one"."""
    before = sentence.previous(words.start)
    if before is not None and before.pos_ == "VERB" and noun.dep_ not in SUBJECTS:
        return before.i
    if sentence.word(words.start - 1) == "with" and sentence.word(words.start) == "no":
        return None  # to run with no shoes is still to run
    head = noun.head.head if noun.dep_ == "pobj" else noun.head
    if head.pos_ == "ADJ":
        head = head.head
    return head.i if head.pos_ in VERBS and noun.dep_ not in SUBJECTS else None


def _right_limit(sentence: Sentence, words: range, clause: Clause) -> int:
    """Where an operator's scope ends at the latest.

    Inside the subject, as in "A man not wearing a hat runs", that is at the verb.
    """
    stop = clause.stop
    if clause.verb is not None and clause.verb > words.stop:
        between = sentence.doc[words.stop : clause.verb]
        if any(token.pos_ not in ("ADV", "SPACE") for token in between):
            stop = clause.verb
    return max(sentence.scope_end(words.stop, stop), words.stop)


def _rightwards(sentence: Sentence, words: range) -> Reach:
    clause = sentence.clause_at(words.start)
    return Reach(scope=(range(words.stop, _right_limit(sentence, words, clause)),))


def _adverb(sentence: Sentence, words: range) -> Reach:
    if sentence.word(words.start) == "neither":
        clause = sentence.clause_at(words.start)
        if clause.verb != words.stop and is_subject(sentence, words, clause):
            end = sentence.scope_end(clause.verb or words.stop, clause.stop, of_subject=True)
            return Reach(scope=(range(words.stop, end),))
        verb = sentence.previous(words.start)
        if verb is not None and verb.pos_ == "VERB" and clause.verb != words.stop:
            return Reach(scope=(range(verb.i, words.start), *_rightwards(sentence, words).scope))
    return _rightwards(sentence, words)


def _condition(sentence: Sentence, words: range) -> Reach:
    """A condition's reach, which ends at "then", at the main clause's subject or at a comma."""
    doc = sentence.doc
    fronted = not any(t.tag_ in FINITE_TAGS for t in doc[sentence.start : words.start])
    stop = sentence.scope_end(words.stop, sentence.stop, of_subject=True)
    end = sentence.condition_end(words.stop) if fronted else marked_end(doc[words.stop : stop])
    if end is not None and (end <= stop or sentence.word(stop) in ("and", "or")):
        return Reach(scope=(range(words.stop, end),))
    head = doc[words[-1]].head
    if fronted and sentence.word(stop) != "," and head.dep_ == "advcl" and head.i >= words.stop:
        stop = head.right_edge.i + 1
    elif sentence.word(stop) in ("and", "or"):
        stop = max(stop, head.right_edge.i + 1) if head.dep_ == "advcl" else stop
    return Reach(scope=(range(words.stop, stop),))


def _preposition(sentence: Sentence, words: range) -> Reach:
    if sentence.word(words.start) == "too":  # "too tired to run": only what follows "to"
        (rest,) = _rightwards(sentence, words).scope
        start = next((i for i in rest[:4] if sentence.word(i) in ("to", "for")), rest.stop)
        return Reach(scope=(range(start, rest.stop),))
    (rest,) = _rightwards(sentence, words).scope
    comma = next((i for i in rest if sentence.word(i) == ","), rest.stop)
    head = sentence.doc[words[-1]]
    stop = head.right_edge.i + 1 if head.n_rights else comma
    verb = sentence.clause_at(words.start).verb
    if verb is not None and verb < words.start:
        stop = max(stop, comma)
    return Reach(scope=(range(words.stop, min(stop, rest.stop)),))


def _predicate(sentence: Sentence, words: range) -> Reach:
    token = sentence.doc[words.start]
    (rest,) = _rightwards(sentence, words).scope
    if token.pos_ == "NOUN":
        rest = range(rest.start, min(rest.stop, token.right_edge.i + 1))
    subjects = [child for child in token.lefts if child.dep_ in ("nsubjpass", "csubjpass")]
    if subjects and sentence.word(words.stop) not in ("to", "from"):  # "Dogs are banned"
        return Reach(scope=(range(subjects[0].left_edge.i, subjects[0].right_edge.i + 1), rest))
    return Reach(scope=(rest,))


def _focus(sentence: Sentence, words: range) -> Reach:
    """The reach of "only". Before a subject it acts as a quantifier and reverses the predicate.

    Elsewhere its focus could be any word that follows.
    """
    following = sentence.doc[words.stop] if words.stop < sentence.stop else None
    clause = sentence.clause_at(words.start)
    if following is not None and following.pos_ not in VERBS:
        before = sentence.previous(words.start)
        follows_a_noun = before and before.i >= clause.start and before.pos_ in NOMINALS
        if not follows_a_noun and is_subject(sentence, words, clause):
            return _quantifier(sentence, words)
    return Reach(_rightwards(sentence, words).scope[0])


def _superlative(sentence: Sentence, words: range) -> Reach:
    noun = _noun_of(sentence.doc[words[-1]])
    limit = _right_limit(sentence, words, sentence.clause_at(words.start))
    return Reach(range(words.stop, min(noun.right_edge.i + 1, limit)))


REACH: Mapping[OperatorKind, Callable[[Sentence, range], Reach]] = {
    OperatorKind.QUANTIFIER: _quantifier,
    OperatorKind.ADVERB: _adverb,
    OperatorKind.MODAL: _rightwards,
    OperatorKind.CONDITION: _condition,
    OperatorKind.PREPOSITION: _preposition,
    OperatorKind.PREDICATE: _predicate,
    OperatorKind.FOCUS: _focus,
    OperatorKind.SUPERLATIVE: _superlative,
}

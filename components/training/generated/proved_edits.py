"""Real sentences, edited through their parse, with the prover's verdict as the label."""

import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

from ...english.operators.polarity import denying_words, token_contexts
from ...logic.labels import Gold, Label
from ...logic.natlog.search import best_proof, is_conclusive
from ..corpora.public_corpora import LabelledPair

_RESTRICTING = frozenset("if unless except provided excluding when where until only".split())
_MODIFIERS = ("relcl", "acl", "amod", "prep", "appos")
_NEEDED = frozenset("of to as than whether with other different same more first".split())
_GENERALISING = frozenset("all any each every no".split())
_EXCHANGES = {
    "must": ("need not", "must not"),
    "shall": ("must", "shall not"),
    "may": ("must", "may not", "can"),
    "can": ("must", "cannot", "may"),
    "should": ("must", "should not"),
    "might": ("will",),
    "some": ("all", "no"),
    "all": ("some", "no"),
    "most": ("all",),
    "usually": ("always", "never"),
    "often": ("always",),
}

# A sentence's edited versions.
_Edit = Callable[[Doc], list[str]]


def proved_edits(
    parser: Language, prover: Language, sentences: Iterable[str], rng: random.Random
) -> Iterator[LabelledPair]:
    """Edited sentences, labelled by the pair pipeline `prover`. Unproved edits are left out."""
    pairs: Any = []
    for doc in parser.pipe(sentences):
        if dropped := _without_restriction(doc):
            # A claim that leaves these out misleads, even where it follows in logic.
            yield LabelledPair((doc.text, rng.choice(dropped)), Gold.NOT_ENTAILMENT)
        edits: list[_Edit] = [_without_modifier, _without_bound_modifier, _with_other_operator]
        for versions in filter(None, (edit(doc) for edit in edits)):
            pair = doc.text, rng.choice(versions)
            pairs.append(pair[::-1] if rng.random() < 0.1 else pair)
    reasoner: Any = prover.get_pipe("natlog_reasoner")
    docs = list(prover.pipe(pairs, disable=set(prover.pipe_names) - {"pair_parser"}))
    for pair, (plan, table) in zip(pairs, reasoner.predict(docs), strict=True):
        proof = best_proof(plan, table.tolist(), reasoner.table)
        if is_conclusive(plan, proof) and proof.scores[proof.label] > 0.8:
            # People often read a proved neutral, such as "may" to "must", as a contradiction.
            is_open = proof.label is Label.NEUTRAL
            yield LabelledPair(pair, Gold.NOT_ENTAILMENT if is_open else Gold(proof.label))


def _without_restriction(doc: Doc) -> list[str]:
    return [
        _without(token)
        for token in doc
        if token.dep_ in ("advcl", "prep")
        and token.head.dep_ == "ROOT"
        and token.left_edge.lower_ in _RESTRICTING
        and _is_minor(token)
    ]


def _without_modifier(doc: Doc) -> list[str]:
    contexts = token_contexts(doc)
    return [_without(token) for token in doc if _is_modifier(token) and not contexts[token.i]]


def _without_bound_modifier(doc: Doc) -> list[str]:
    """Versions without a modifier that limits a rule: in its subject, or after "all" or "no"."""
    contexts = token_contexts(doc)
    return [
        _without(token)
        for token in doc
        if _is_modifier(token) and len(contexts[token.i]) == 1
        if token.head.left_edge.lower_ in _GENERALISING
        or (token.head.dep_.startswith("nsubj") and token.head.head.dep_ == "ROOT")
    ]


def _with_other_operator(doc: Doc) -> list[str]:
    if denying_words(doc[:]):  # A second negation makes a sentence that nobody would write.
        return []
    return [
        f"{doc.text[: token.idx]}{new}{doc.text[token.idx + len(token) :]}"
        for token in doc[1:-1]
        if token.whitespace_ and token.nbor(-1).dep_ != "cc"
        for new in _EXCHANGES.get(token.text, ())
    ]


def _is_modifier(token: Token) -> bool:
    opener = token.left_edge
    follows_verb = token.head.pos_ in ("AUX", "VERB") and opener.i == token.head.i + 1
    is_free = opener.lower_ not in _NEEDED | _RESTRICTING and not follows_verb
    return token.dep_ in _MODIFIERS and is_free and _is_minor(token)


def _is_minor(token: Token) -> bool:
    return token.right_edge.i - token.left_edge.i < 0.6 * len(token.doc)


def _without(token: Token) -> str:
    doc, start, end = token.doc, token.left_edge.i, token.right_edge.i + 1
    before, after = doc[:start].text.rstrip(" ,"), doc[end:].text.lstrip(" ,")
    text = f"{before}{' ' * after[:1].isalnum()}{after}".strip()
    return text[0].upper() + text[1:]

"""A claim about all, some or none of several things, settled by a list of their figures."""

import re
from dataclasses import replace

from spacy.tokens import Span, Token

from ...english.operators.polarity import denying_words
from ...english.quantities.extraction import find_quantities
from ...english.quantities.quantity import AMOUNTS, Quantity, QuantityKind
from ...english.syntax.content import content_stems, is_content, lemma, stem
from ...english.syntax.hedges import admitted_hedges
from ...logic.labels import Label
from ...logic.natlog.relations import ALT, FWD, VERDICT, Relation
from .relating import relate_quantities

_JOINT = re.compile(r",? and |, ")
_ALL = frozenset({"all", "every", "each", "both", "everyone", "everybody"})
_NONE = frozenset({"no", "none", "neither", "nobody"})
_SOME = frozenset({"some", "someone", "somebody"})
_QUANTIFIERS = _ALL | _NONE | _SOME
# The function words that a plain claim may have without the premise having them.
_PLAIN = _QUANTIFIERS | {"the", "of", "be", "they", "them", "these", "those"}
# With one of these, the list may be a sample, or its figures parts of a whole.
_PARTIAL = frozenset(
    """some most many several few other another include including such example like or either
    average total together combined altogether overall if unless""".split()
)


def settle_generalisation(premise: Span, hypothesis: Span) -> tuple[Relation, str] | None:
    """Settle a claim about all, some or none of the figures that the premise lists.

    For example, "The rooms cost $80, $95 and $110" proves "All the rooms cost less than $120".
    """
    if not any(token.lower_ in _QUANTIFIERS for token in hypothesis):
        return None
    claims = find_quantities(hypothesis)
    if not claims or claims[-1].kind not in AMOUNTS or claims[-1].series:
        return None
    listed = [quantity for quantity in find_quantities(premise) if quantity.series]
    if not listed or len(listed) != len(listed[0].series):
        return None
    *counts, claimed = claims
    if any(
        each.kind is not QuantityKind.COUNT or each.figure.value != len(listed) for each in counts
    ):
        return None
    words = _words(hypothesis, claims)
    quantifiers = [token for token in words if token.lower_ in _QUANTIFIERS]
    if len(quantifiers) != 1 or quantifiers[0].i > claimed.span.start:
        return None
    if any(each.bound for each in counts) or not _is_about(premise, listed, words, bool(counts)):
        return None
    return _settle(quantifiers[0].lower_, listed, claimed)


def _words(side: Span, quantities: list[Quantity]) -> list[Token]:
    inside = {index for quantity in quantities for index in quantity.tokens}
    return [t for t in side if t.i not in inside and not t.is_punct and not t.is_space]


def _is_about(premise: Span, listed: list[Quantity], claim: list[Token], is_counted: bool) -> bool:
    """Whether the claim speaks of the very things that the list has, in the premise's words."""
    stated, denials = _words(premise, listed), denying_words(premise)
    if admitted_hedges(token for token in stated if token.pos_ != "NOUN") or any(
        token.i in denials or token.tag_ == "MD" or {token.lower_, lemma(token)} & _PARTIAL
        for token in stated
    ):
        return False
    known = set(map(stem, stated))
    if not all({token.lower_, lemma(token)} & _PLAIN or stem(token) in known for token in claim):
        return False
    verb = next((t for t in listed[0].span[-1].ancestors if t.pos_ in ("VERB", "AUX")), None)
    subjects = [t for t in (verb.lefts if verb else ()) if t.dep_.startswith("nsubj")]
    # The parser often takes the verb of "the rooms cost" for a noun.
    start = subjects[0].left_edge.i if subjects else premise.start
    lead = [token for token in stated if start <= token.i < listed[0].span.start]
    claimed = content_stems(token for token in claim if token.lower_ not in _QUANTIFIERS)
    if not claimed <= content_stems(token for token in stated if token.i >= start):
        return False
    names = premise.doc[premise.start : verb.i if verb else premise.start]
    if " and " in names.text and len(_JOINT.split(names.text)) == len(listed):
        if claimed & content_stems(names):
            return False  # "Ines, Tom and Ravi" are listed, and the claim is about one of them
        lead = [token for token in lead if token.i >= names.end]
    elif not _names_all(lead, len(listed), is_counted):
        return False
    is_copula = any(lemma(token) == "be" for token in claim)
    # A word that the claim leaves out may narrow the things, or change what the figures measure.
    rest = [token for token in stated if token.i == listed[-1].span.end and token.pos_ != "ADP"]
    return all(
        stem(token) in claimed
        or token.like_num
        or token.lower_ == "respectively"
        or (is_copula and token.pos_ in ("VERB", "ADJ") and token.head.i != token.i + 1)
        for token in (*filter(is_content, lead), *rest)
    )


def _names_all(lead: list[Token], count: int, is_counted: bool) -> bool:
    """Whether the words before a list name all the things, as "the (three) rooms" does.

    "Three of the rooms" does not.
    """
    if not lead or not any(token.tag_ in ("NNS", "PRP") for token in lead):
        return False
    is_definite = lead[0].lower_ in ("the", "these") or lead[0].tag_ == "PRP$"
    numbers = find_quantities(lead[0].doc[lead[0].i : lead[-1].i + 1])
    return all(each.figure.value == count and (is_definite or is_counted) for each in numbers)


def _settle(
    quantifier: str, listed: list[Quantity], claimed: Quantity
) -> tuple[Relation, str] | None:
    related = [relate_quantities(replace(each, series=()), claimed) for each in listed]
    workings: dict[Label, list[str]] = {label: [] for label in Label}
    for relation, working in filter(None, related):
        workings[VERDICT[relation]].append(working)
    inside, outside = workings[Label.ENTAILMENT], workings[Label.CONTRADICTION]
    # One figure can refute "all" and "no", and prove "some".
    witnesses, others = (outside, inside) if quantifier in _ALL else (inside, outside)
    by_one, by_all = (FWD, ALT) if quantifier in _SOME else (ALT, FWD)
    if witnesses:
        return by_one, witnesses[0]
    return (by_all, "; ".join(others)) if len(others) == len(listed) else None

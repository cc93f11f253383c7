"""The relation of a sentence to itself with some words left out."""

from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Token

from ..english.lexicon.hedge_words import VERIDICAL_VERBS
from ..english.lexicon.operator_words import PREDICATES, OperatorKind
from ..english.syntax.clauses import VERBS
from ..logic.natlog.relations import ALT, CONVERSE, EQ, FWD, IND, REV, Context, Relation
from .differences import COORDINATORS, Difference, Nature
from .edit_words import COLLECTIVE_MARKERS, LATER_ORDINALS, NON_SUBSECTIVE, TRANSPARENT
from .operator_edits import kind_of
from .units import Side, Unit, content, extent

_COMPLEMENTS = frozenset({"ccomp", "xcomp", "csubj", "pcomp", "acl"})
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "PRON", "X"})
_CONDITIONS = {"even if": FWD} | dict.fromkeys(
    ("only if", "if and only if", "whether", "unless"), IND
)


class _Reading(NamedTuple):
    """How the longer sentence relates to the shorter one."""

    relation: Relation | None
    working: str | None = None
    nature: Nature = Nature.MODIFIER
    accounted: bool = True


def modifier_difference(
    premise: list[Unit], hypothesis: list[Unit], sides: tuple[Side, Side]
) -> Difference:
    """The edit for words that only one side has. Its relation is exact if it has a `working`."""
    deleted = bool(content(premise))
    reading = _read(content(premise) or content(hypothesis), sides[0 if deleted else 1])
    relation = reading.relation
    if relation is not None and not deleted:
        relation = CONVERSE[relation]
    exact = relation if reading.working else None
    return Difference(
        premise, hypothesis, reading.nature, exact, reading.working, relation, reading.accounted
    )


def _read(units: list[Unit], side: Side) -> _Reading:
    tokens = extent(units)
    words = [side.doc[index] for index in tokens]
    edges = {units[0].text, units[-1].text}
    if _splits_a_comparison(tokens, side):
        return _Reading(IND, "half of a comparison says nothing", accounted=False)
    if _mixes_a_condition(units):
        return _Reading(IND, "it is unclear what the condition limits", accounted=False)
    if len(units) > 1 and edges & COORDINATORS:
        if "or" in edges and _offers_a_choice(words[0], side):
            return _Reading(FWD, "a permission with “or” allows each choice", Nature.OPERATOR)
        if "and" in edges and _names_a_pair(words[0], side):
            return _Reading(IND, "what holds of a pair need not hold of one", accounted=False)
        if edges & {"or", "nor"} or _widens_a_restrictor(words, side):
            return _Reading(REV, "one more alternative makes a phrase wider", Nature.OPERATOR)
        return _Reading(FWD, "one more conjunct makes a phrase narrower")
    sense = units[0].sense
    if sense and sense.kind is OperatorKind.CONDITION:
        relation = _CONDITIONS.get(sense.name, REV)
        return _Reading(relation, "a condition limits what is claimed", Nature.OPERATOR)

    after = side.doc[tokens.stop : side.span.end]
    if units[-1].text in LATER_ORDINALS and any(t.tag_ in ("JJS", "RBS") for t in after[:2]):
        return _Reading(ALT, "what comes second or later does not come first")
    if _splits_a_compound(words):
        return _Reading(FWD)  # no rule: a sugar-free drink is no sugar drink

    orphans = [c for w in words for c in w.children if c.i not in tokens and not c.is_punct]
    if frame := _frame(units):
        return frame
    if any(
        word.lemma_ in PREDICATES and word.i not in _inner_heads(words, tokens) for word in words
    ):
        return _Reading(None, accounted=False)
    lifted = [word for word in orphans if word.dep_ in _COMPLEMENTS and word.pos_ in VERBS]
    if any(word.head.lemma_ not in VERIDICAL_VERBS or word.head.lemma_ == "be" for word in lifted):
        return _Reading(IND, "an embedded clause is not asserted", accounted=False)
    if any(unit.text in NON_SUBSECTIVE for unit in units) and not _is_clause_or_place(words[0]):
        if any(word.pos_ == "ADV" and word.lower_ in NON_SUBSECTIVE for word in words):
            return _Reading(IND, "what is hedged is not asserted", accounted=False)
        return _Reading(IND, accounted=len(units) == 1 and words[0].pos_ == "ADJ")
    if all(word.pos_ not in _CONTENT or word.tag_ in ("PRP", "DT", "EX") for word in words):
        return _Reading(None, accounted=False)
    if any(word.pos_ in _CONTENT for word in orphans):
        return _Reading(FWD, accounted=not lifted)
    if any(word.dep_ == "conj" and word.head.i not in tokens for word in words) or any(
        word.dep_ == "conj" for word in orphans
    ):
        last = max(words[0].conjuncts, key=lambda word: word.i, default=words[0])
        if any(t.lower_ in ("or", "nor") for t in side.doc[tokens.stop : last.i]):
            return _Reading(REV, "one more alternative makes a phrase wider", Nature.OPERATOR)
    return _Reading(FWD, "a modifier makes a phrase narrower")


def _frame(units: list[Unit]) -> _Reading | None:
    """Read a frame such as "it is true that", which adds nothing, or "it is false that"."""
    texts = [unit.key for unit in units if unit.text != "that"]
    if texts[:2] != ["it", "be"] or texts[-1] not in TRANSPARENT or set(texts[2:-1]) - {"<not>"}:
        return None
    denials = texts.count("<not>") + (texts[-1] in PREDICATES)
    if denials % 2:
        return _Reading(Relation.NEGATION, "the clause is denied", Nature.OPERATOR)
    return _Reading(EQ, "the clause is affirmed", Nature.OPERATOR)


def is_frame(units: list[Unit]) -> bool:
    return bool(units) and _frame(units) is not None


def _inner_heads(words: list[Token], tokens: range) -> set[int]:
    """The words whose dependents are all within the run."""
    return {word.i for word in words if word.right_edge.i in tokens}


def _is_clause_or_place(first: Token) -> bool:
    """Whether a dropped phrase is a relative clause or a prepositional phrase.

    A word such as "fake" inside one does not affect what remains.
    """
    return first.tag_ in ("WDT", "WP") or (first.pos_ == "ADP" and first.lower_ != "according")


def _splits_a_comparison(tokens: range, side: Side) -> bool:
    return any(
        operator.tokens.start in tokens and operator.reach.restrictor[-1] not in tokens
        for operator in side.operators
        if operator.sense.kind is OperatorKind.COMPARATIVE
    )


def _mixes_a_condition(units: list[Unit]) -> bool:
    """Whether the run holds a condition, and also a conjunct or words of the main clause."""
    conditions = [u.operator for u in units if u.operator and kind_of(u) is OperatorKind.CONDITION]
    if not conditions:
        return False
    leads = conditions[0] is units[0].operator
    overruns = leads and units[-1].tokens.start >= conditions[0].reach.scope[0].stop
    is_conjunct = units[0].text in COORDINATORS or units[-1].text in COORDINATORS
    return overruns or is_conjunct


def _splits_a_compound(words: list[Token]) -> bool:
    doc, start, stop = words[0].doc, words[0].i, words[-1].i + 1
    beside = (*doc[max(start - 1, 0) : start], *doc[stop : stop + 1])
    return any(token.text == "-" and not token.whitespace_ for token in beside)


def _offers_a_choice(word: Token, side: Side) -> bool:
    """Whether "may" alone governs the word. "You may have tea or coffee" then allows each."""
    above = [op for op in side.operators if op.tokens and op.context_at(word.i)]
    return [operator.sense.name for operator in above] == ["may"]


def _names_a_pair(word: Token, side: Side) -> bool:
    sentence = side.sentence_at(word.i)
    text = [sentence.word(index) for index in range(sentence.start, sentence.stop)]
    mutual = {("each", "other"), ("one", "another")} & set(pairwise(text))
    return bool(mutual or COLLECTIVE_MARKERS & set(text))


def _widens_a_restrictor(words: list[Token], side: Side) -> bool:
    """Whether the words add a noun to a restrictor, widening "all cats" to "all cats and dogs"."""
    for operator in side.operators:
        restrictor = operator.reach.restrictor
        if operator.sense.restrictor is Context.NO and words[0].i in restrictor:
            phrase = side.doc[restrictor.start : words[-1].i + 1]
            simple = all(t.pos_ in ("NOUN", "ADJ", "CCONJ", "DET", "PUNCT") for t in phrase)
            return simple and any(word.pos_ == "NOUN" for word in words)
    return False

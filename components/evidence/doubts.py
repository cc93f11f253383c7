"""Reasons to withhold support. The model finds support wherever most words recur."""

from collections.abc import Iterator

from spacy.tokens import Token

from ..grammar.arguments import clause_subject, is_denied, naming_stems
from ..grammar.content import content_stems, is_negation, lemma, stem
from ..grammar.hedge_words import Hedge
from ..grammar.hedges import admitted_hedges, hedges_over
from .findings import Doubt
from .matching import FRAME_WORDS, SYNONYM, Match, verb_of
from .reference_words import GENERAL_NOUNS
from .references import is_person, noun_phrase
from .source import Source

# A word has support where the evidence has one at least this like it.
_RELATED = {"NOUN": 0.45, "ADJ": 0.45, "VERB": 0.35, "ADV": 0.35}
_HEDGE_NOTES = {
    Hedge.POSSIBLE: "The source does not assert this: it stands under “{}”.",
    Hedge.REPORTED: "The source only reports this, under “{}”.",
    Hedge.CONDITIONAL: "The source makes this depend on a condition: “{}”.",
}


def missing_words(match: Match) -> list[Token]:
    """The claim's words for which the evidence has nothing. A name must be there itself."""
    return [
        word
        for word in match.claimed
        if lemma(word) not in FRAME_WORDS and not is_negation(word) and not admitted_hedges([word])
        if match.support(word) < (0.9 if is_name(word) else _RELATED.get(word.pos_, SYNONYM))
    ]


def is_name(word: Token) -> bool:
    return word.pos_ == "PROPN" and not word.is_lower


def hedged(match: Match) -> Iterator[Doubt]:
    admitted = admitted_hedges(match.claim)
    if admitted - {Hedge.REPORTED}:
        admitted |= {Hedge.POSSIBLE, Hedge.CONDITIONAL}
    for word in match.focus:
        found = [
            next(((kind, cue) for kind, cue in hedges_over(token) if kind not in admitted), None)
            for token in match.counterparts(word)
        ]
        if found and all(found) and found[0]:
            kind, cue = found[0]
            yield Doubt(match.origin(word), _HEDGE_NOTES[kind].format(cue.text))
            return


def denied(match: Match) -> Iterator[Doubt]:
    """A word that one side denies and the other affirms."""
    negative = any(map(is_negation, match.claim))
    for word in match.focus:
        others = [token for token in match.counterparts(word) if stem(token) == stem(word)]
        if others and not negative and all(map(is_denied, others)):
            yield Doubt(match.origin(word), f"The source denies “{others[0].text}”.")
            return
        if others and is_denied(word) and not any(is_negation(t) for o in others for t in o.sent):
            yield Doubt(match.origin(word), f"The source does not deny “{others[0].text}”.")
            return


def misattributed(match: Match, source: Source) -> Iterator[Doubt]:
    """The source knows the claim's subject, and says this of something else."""
    ours = clause_subject(match.root)
    word = next((word for word in match.focus if match.counterparts(word)), None)
    anchor = word and match.nearest(word)
    if ours is None or anchor is None or ours not in match.claimed:
        return
    verb = verb_of(anchor)
    theirs = clause_subject(verb)
    if theirs is None or theirs not in match.stated or lemma(theirs) in GENERAL_NOUNS:
        return
    names, other_names = naming_stems(ours), naming_stems(theirs)
    clause = content_stems(
        t for t in (*verb.subtree, *theirs.subtree) if t.dep_ != "poss" and t.head.dep_ != "poss"
    )
    # "The northern depot" is not "the southern depot", though both are depots.
    rivals = names - content_stems(verb.sent) or not names & clause
    known = {name for name in names - clause if source.has(name)}
    same_kind = word == match.root or all(is_person(t) or is_name(t) for t in (ours, theirs))
    if known and rivals and same_kind and not other_names <= match.stems:
        if names & other_names and not other_names - match.stems - content_stems(
            t for t in theirs.lefts if is_name(t)
        ):
            return
        note = f"The source says this of “{noun_phrase(theirs).text}”."
        yield Doubt(match.origin(noun_phrase(ours)), note)

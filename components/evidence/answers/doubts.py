"""Reasons to withhold support. The model finds support wherever most words recur."""

from collections.abc import Iterator

from spacy.tokens import Token

from ...english.lexicon.hedge_words import Hedge
from ...english.quantities import find_quantities
from ...english.quantities.comparisons import AMOUNTS, is_comparison_word
from ...english.syntax.arguments import is_denied
from ...english.syntax.content import content_stems, is_negation, stem
from ...english.syntax.hedges import admitted_hedges, hedges_over
from .claim_words import EXCEPTIONS, STRENGTHS
from .findings import Doubt
from .matching import Match

_HEDGE_NOTES = {
    Hedge.POSSIBLE: "The source does not assert this: it stands under “{}”.",
    Hedge.REPORTED: "The source only reports this, under “{}”.",
    Hedge.CONDITIONAL: "The source makes this depend on a condition: “{}”.",
}


def overstated(match: Match) -> Iterator[Doubt]:
    """A claim of "all" where the source has "some", or of "only" where it has nothing."""
    stated = {token.lower_ for token in match.premise}
    for word in match.claim:
        for strong, weak, equal in STRENGTHS:
            if (
                word.lower_ in strong
                and not stated & (strong | equal)
                and (not weak or stated & weak)
            ):
                yield Doubt(match.origin(word), f"The source does not say “{word.text}”.")


def hedged(match: Match) -> Iterator[tuple[Token, Doubt]]:
    """Hedges over the source's words that the claim states as fact."""
    # "Will be offered" admits nothing if the source has "may be offered".
    own = (t for t in match.claim if t not in match.claimed or match.support(t) < 1)
    admitted = admitted_hedges(own)
    if Hedge.POSSIBLE in admitted:
        admitted.add(Hedge.CONDITIONAL)
    if any(token.lower_ in ("if", "when", "unless") for token in match.claim):
        admitted.add(Hedge.POSSIBLE)
    words = {stem(token) for token in match.claim}

    def unadmitted(token: Token) -> tuple[Hedge, Token] | None:
        hedges = () if _has_exception_for(token, match) else hedges_over(token)
        return next(
            ((k, cue) for k, cue in hedges if k not in admitted and stem(cue) not in words), None
        )

    for word in match.focus:
        found = [unadmitted(token) for token in match.counterparts(word)]
        if found and all(found) and found[0]:
            kind, cue = found[0]
            yield cue, Doubt(match.origin(word), _HEDGE_NOTES[kind].format(cue.text))


def unsettled_comparison(match: Match) -> Iterator[Doubt]:
    """The models cannot compare figures, so what arithmetic has not settled stays open."""
    claimed = next(filter(is_comparison_word, match.claim), None)
    if claimed is None or any(map(is_comparison_word, match.premise)):
        return
    stated = [figure.kind for figure in find_quantities(match.premise[:])]
    if not match.in_figure(claimed) and any(stated.count(kind) > 1 for kind in AMOUNTS):
        yield Doubt(match.origin(claimed), "The source's figures do not settle this comparison.")


def denials(match: Match) -> Iterator[tuple[Token, Token]]:
    """Words of the source and the claim, of which one is denied and the other affirmed."""
    negative = any(map(is_negation, match.claim))
    for word in match.focus:
        others = [token for token in match.counterparts(word) if stem(token) == stem(word)]
        if not others or any(_has_exception_for(token, match) for token in others):
            continue
        affirmed = not any(is_negation(token) for other in others for token in other.sent)
        if (is_denied(word) and affirmed) if negative else all(map(is_denied, others)):
            yield others[0], word


def _has_exception_for(token: Token, match: Match) -> bool:
    """To say "not without consent" is not to deny "with consent"."""
    negations = [t for t in token.sent if is_negation(t) or t.lower_ in EXCEPTIONS]
    return len(negations) > 1 and any(
        content_stems(token.doc[t.i : token.sent.end]) & match.stems
        for t in negations[1:]
        if t.lower_ in EXCEPTIONS
    )

"""Preparing a claim: its evidence, what arithmetic and grammar settle, and what the model reads."""

from collections.abc import Iterator
from itertools import groupby

from spacy.tokens import Doc, Token

from ..grammar.arguments import AGENT, PATIENT, arguments, swapped_arguments
from ..grammar.content import is_negation, stem
from ..grammar.phrases import find_phrases
from ..grammar.quantities.comparisons import compare_figures
from ..logic.relations import ALT, Polarity
from . import doubts
from .figures import match_figures
from .findings import Case, Doubt, Exact, Range
from .matching import Match
from .readings import Reading, Replacement
from .references import is_person, noun_phrase
from .retrieval import retrieve
from .source import Source, parse

_PAIR_PIECES = 400  # the cross-encoder takes 512, and counts them a little differently
_RIVAL = 0.3


def prepare(source: Source, claim: str) -> Case:
    reading = Reading.of(claim)
    (doc,) = parse(source.parser, [reading.text])
    phrases = [reading.origin(span.start_char, span.end_char) for span in find_phrases(doc[:])]
    case = Case(claim, reading, phrases)
    case.evidence = retrieve(source, doc, _PAIR_PIECES - source.meaning.count_pieces(doc.text))
    if case.evidence is None:
        case.missing = phrases
        return case
    (premise,) = parse(source.parser, [case.evidence.reading.text])
    match = Match(premise, doc, (case.evidence.reading, reading), source.meaning)
    missing = doubts.missing_words(match)
    if step := _comparison(match, missing):
        case.exact = [step]
        return case

    figures = list(match_figures(match))
    swaps = list(_swaps(match))
    case.exact = [figure.step for figure in figures if figure.step and figure.repair]
    case.exact += [step for step, _ in swaps[:1]]
    repairs = [figure.repair for figure in figures if figure.repair]
    case.hypothesis = reading.replace([*repairs, *(r for _, pair in swaps[:1] for r in pair)])

    placed = {index for figure in figures if figure.step for index in figure.claimed.tokens}
    unplaced = {index for figure in figures if not figure.step for index in figure.claimed.tokens}
    missing = [
        t
        for t in doc
        if t.i not in placed and (t in missing or (t.i in unplaced and _is_new_number(match, t)))
    ]
    case.missing = _runs(match, missing)
    hedges, denials = list(doubts.hedged(match)), list(doubts.denied(match))
    others = [] if swaps else list(doubts.misattributed(match, source))
    case.doubts = [*hedges, *denials, *others, *_unsupported(match, missing)]
    case.may_conflict = not hedges and not others and _may_conflict(match, missing, bool(denials))
    case.needs_model = True
    return case


def _is_new_number(match: Match, word: Token) -> bool:
    return (
        word in match.claimed
        and (word.like_num or word.pos_ == "PROPN")
        and match.support(word) < 1
    )


def _runs(match: Match, words: list[Token]) -> list[Range]:
    runs = (list(run) for _, run in groupby(enumerate(words), key=lambda at: at[1].i - at[0]))
    return [match.origin(match.claim[run[0][1].i : run[-1][1].i + 1]) for run in runs]


def _unsupported(match: Match, missing: list[Token]) -> Iterator[Doubt]:
    """A verb or an adverb may be a paraphrase. A new noun, name or number is new matter."""
    matter = [
        word for word in missing if word.pos_ not in ("VERB", "ADV") and not _is_protagonist(word)
    ]
    for run in _runs(match, matter):
        yield Doubt(run, "")


def _is_protagonist(word: Token) -> bool:
    """ "The patient" in a note about one patient needs no support."""
    return (
        word.pos_ == "NOUN"
        and is_person(word)
        and word.left_edge.lower_ == "the"
        and word.dep_ in ("nsubj", "nsubjpass", "poss")
    )


def _comparison(match: Match, missing: list[Token]) -> Exact | None:
    found = compare_figures(match.premise[:], match.claim[:])
    if found is None:
        return None
    for word in found.loose_ends:
        owner = word.dep_ == "poss" and not doubts.is_name(word)
        if not owner and (word in missing or doubts.is_name(word) or match.support(word) < 0.7):
            return None
    first, second = sorted(found.figures, key=lambda quantity: quantity.span.start)
    figures = match.origin(match.premise[first.span.start : second.span.end])
    claim = match.origin(match.claim[:])
    return Exact(figures, claim, found.relation, Polarity.UP, found.relation, found.working)


def _swaps(match: Match) -> Iterator[tuple[Exact, tuple[Replacement, Replacement]]]:
    """Two parties that the claim has the other way round."""
    claimed = match.root
    for stated in (token for token in match.stated if token.pos_ == "VERB"):
        for roles in swapped_arguments(stated, claimed):
            # "Buy from" and "sell to" swap their parties and agree.
            if stem(stated) != stem(claimed) and set(roles) != {AGENT, PATIENT}:
                continue
            first, second = (noun_phrase(arguments(claimed)[role]) for role in roles)
            theirs = noun_phrase(arguments(stated)[roles[0]])
            working = f"the source has “{first.text}” and “{second.text}” the other way round"
            yield (
                Exact(match.origin(theirs), match.origin(first), ALT, Polarity.UP, ALT, working),
                (
                    Replacement(first.start_char, first.end_char, second.text),
                    Replacement(second.start_char, second.end_char, first.text),
                ),
            )


def _may_conflict(match: Match, missing: list[Token], denied: bool) -> bool:
    """A contradiction is about the same thing: it differs in a negation, or in one phrase."""
    new = [word for word in match.claimed if match.support(word) < 1]
    missing = [word for word in missing if not _is_protagonist(word)]
    if not missing:
        return True
    if len(_runs(match, missing)) > 1:
        return False
    return denied or all(_has_rival(match, word) for word in missing)


def _has_rival(match: Match, word: Token) -> bool:
    """Whether the evidence has another word of the same sort, in the same place."""
    if word not in match.claimed:
        return False
    return any(
        stem(token) not in match.stems and token.pos_ == word.pos_ and likeness >= _RIVAL
        for token, likeness in match.likeness(word).items()
    )

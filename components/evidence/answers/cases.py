"""Preparing a claim: its evidence, what arithmetic and grammar settle, and what the model reads."""

from ...english.quantities.comparisons import compare_figures
from ...english.syntax.content import is_name, is_negation
from ...english.syntax.phrases import find_phrases
from ...logic.natlog.relations import NEG
from ..documents.rewriting import Reading
from ..documents.source import Source, parse
from ..retrieval import Evidence, retrieve
from . import doubts
from .arithmetic import match_figures
from .attribution import borrowed, misattributed, role_repair
from .conflicts import may_conflict
from .findings import Case, Doubt, Exact
from .matching import Match, runs
from .vocabulary import missing_words, new_matter

_PAIR_PIECES = 400  # the cross-encoder takes 512, and counts them a little differently
_CLOSE_SYNONYM = 0.7


def prepare(source: Source, claim: str) -> Case:
    reading = Reading.of(claim)
    (doc,) = parse(source.parser, [reading.text])
    phrases = [reading.origin(span.start_char, span.end_char) for span in find_phrases(doc[:])]
    case = Case(claim, reading, phrases)
    case.evidence = retrieve(source, doc, _PAIR_PIECES - source.meaning.count_pieces(doc.text))
    if case.evidence is None:
        return case
    (premise,) = parse(source.parser, [case.evidence.reading.text])
    match = Match(premise, doc, (case.evidence.reading, reading), source.meaning)
    if step := _comparison(match):
        case.exact = [step]
    else:
        _examine(case, case.evidence, match, source)
    return case


def _comparison(match: Match) -> Exact | None:
    """Two figures settle the whole claim, if its other words are the evidence's."""
    found = compare_figures(match.premise[:], match.claim[:])
    if found is None or any(
        is_name(word) or (word.dep_ != "poss" and match.support(word) < _CLOSE_SYNONYM)
        for word in found.loose_ends
    ):
        return None
    first, second = sorted(found.figures, key=lambda quantity: quantity.span.start)
    figures = match.origin(match.premise[first.span.start : second.span.end])
    return Exact.plain(figures, match.origin(match.claim[:]), found.relation, found.working)


def _examine(case: Case, evidence: Evidence, match: Match, source: Source) -> None:
    figures, role = match_figures(match), role_repair(match)
    repairs = [*figures.repairs, *filter(None, [role])]
    changes = [change for repair in repairs for change in repair.replacements]
    case.exact = [repair.step for repair in repairs]
    case.hypothesis = case.hypothesis.replace(changes)
    case.needs_model = True

    missing = [
        word
        for word in missing_words(match, figures.unplaced)
        if word.i not in figures.placed and not any(c.start <= word.idx < c.end for c in changes)
    ]
    case.missing = [match.origin(run) for run in runs(missing)]
    hedges, denial = list(doubts.hedged(match)), next(doubts.denials(match), None)
    others = [] if role or denial else list(misattributed(match, source))
    overstated = list(doubts.overstated(match))
    case.doubts = [*(doubt for _, doubt in hedges), *others, *overstated, *borrowed(match)]
    case.doubts += doubts.unsettled_comparison(match)
    case.doubts += [Doubt(match.origin(run)) for run in runs(new_matter(match, missing))]

    # What is hedged, said of another, or said only of some, contradicts nothing.
    is_open = others or (overstated and not any(map(is_negation, match.premise)))
    is_hedged = any(match.origin(cue)[0] in range(*evidence.best) for cue, _ in hedges)
    # Nor does "40 people" contradict "not 50 people".
    denies_another_figure = any(map(is_negation, match.claim)) and any(
        figure.bound is None and figures.unplaced.issuperset(figure.tokens)
        for figure in match.figures
    )
    case.may_conflict = not (is_open or is_hedged or denies_another_figure) and may_conflict(
        match, missing, denied=bool(denial)
    )
    if denial:
        stated, claimed = map(match.origin, denial)
        working = f"“{denial[0].text}” is denied on one side only"
        if not (missing or case.doubts or repairs or any(map(is_negation, match.claim))):
            case.denial = Exact.plain(stated, claimed, NEG, working)
        case.doubts.append(Doubt(claimed, f"{working}."))

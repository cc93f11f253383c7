"""Whether the claim gives each part to the party that has it in the source."""

from collections.abc import Iterator

from spacy.tokens import Span, Token

from ...english.syntax.arguments import (
    AGENT,
    PATIENT,
    arguments,
    clause_subject,
    naming_stems,
    same_agent,
    swapped_arguments,
)
from ...english.syntax.content import content_stems, is_name, is_negation, lemma, stem, subject_of
from ...logic.natlog.relations import ALT
from ..documents.meaning import SYNONYM
from ..documents.nouns import first_subject, is_person, named_phrase, noun_phrase
from ..documents.reference_words import ANY_PERSON, GENERAL_NOUNS
from ..documents.rewriting import Replacement
from ..documents.source import Source
from .findings import Doubt, Exact, Repair
from .matching import Match, verb_of


def role_repair(match: Match) -> Repair | None:
    """Two parties the other way round, or one name where the source has another."""
    for claimed in (token for token in match.claimed if token.pos_ == "VERB"):
        if swap := _swap(claimed, match):
            stated, roles = swap
            first, second = (noun_phrase(arguments(claimed)[role]) for role in roles)
            working = f"the source has “{first.text}” and “{second.text}” the other way round"
            theirs = noun_phrase(arguments(stated)[roles[0]])
            return _repair(match, theirs, working, (first, second), (second, first))
    for head, other in _other_holders(match):
        name, theirs = named_phrase(head), named_phrase(other)
        # A capital at the start of a sentence proves no name.
        proper = all(is_name(phrase.root) for phrase in (name, theirs))
        listed = any(token not in theirs for token in other.conjuncts)
        if proper and not all(p[-1].is_sent_start for p in (name, theirs)) and not listed:
            working = f"the source says this of “{theirs.text}”, not “{name.text}”"
            return _repair(match, theirs, working, (name, theirs))
    return None


def _swap(claimed: Token, match: Match) -> tuple[Token, tuple[str, str]] | None:
    verbs = [token for token in match.stated if token.pos_ == "VERB"]
    same = [verb for verb in verbs if stem(verb) == stem(claimed)]
    # The parties of a contract each do things to the other, so one verb in order is enough.
    if any(same_agent(verb, claimed) for verb in same or verbs):
        return None
    swaps = ((verb, roles) for verb in same or verbs for roles in swapped_arguments(verb, claimed))
    # "Buy from" and "sell to" swap their parties and agree.
    return next((swap for swap in swaps if same or set(swap[1]) == {AGENT, PATIENT}), None)


def _repair(match: Match, theirs: Span, working: str, *changes: tuple[Span, Span]) -> Repair:
    step = Exact.plain(match.origin(theirs), match.origin(changes[0][0]), ALT, working)
    return Repair(
        step, [Replacement(old.start_char, old.end_char, new.text) for old, new in changes]
    )


def misattributed(match: Match, source: Source) -> Iterator[Doubt]:
    """The source knows this party, and says what is claimed of another."""
    for ours, theirs in (*_other_holders(match), *_other_subject(match)):
        if all(map(source.has, naming_stems(ours))):
            note = f"The source says this of “{noun_phrase(theirs).text}”."
            yield Doubt(match.origin(noun_phrase(ours)), note)
            return


def borrowed(match: Match) -> Iterator[Doubt]:
    """A detail that the evidence has only in a statement about something else."""
    anchor = match.nearest(match.root) if match.root in match.claimed else None
    for word in match.focus if anchor is not None else ():
        if match.in_figure(word) or _main_clause(word) != _main_clause(match.root):
            continue
        owners = [_foreign_subject(token, anchor, match) for token in match.counterparts(word)]
        if word.pos_ in ("NOUN", "PROPN") and owners and owners[0] is not None and all(owners):
            note = f"The source has “{word.text}” only with “{noun_phrase(owners[0]).text}”."
            yield Doubt(match.origin(word), note)


def _foreign_subject(token: Token, anchor: Token | None, match: Match) -> Token | None:
    """The subject of the token's main clause, if that is not the anchor's and not in the claim."""
    clause = _main_clause(token)
    subject = subject_of(clause)
    if anchor is None or subject is None or subject not in match.stated:
        return None
    own = subject_of(_main_clause(anchor))
    known = match.stems | (content_stems(own.subtree) if own is not None else set())
    if content_stems(subject.subtree) & known or lemma(subject) in GENERAL_NOUNS:
        return None
    return None if clause == _main_clause(anchor) else subject


def _main_clause(token: Token) -> Token:
    above = (t for t in (token, *token.ancestors) if t.dep_ in ("ROOT", "conj"))
    return next(
        t for t in above if t.dep_ == "ROOT" or any(c.dep_.startswith("nsubj") for c in t.lefts)
    )


def _other_holders(match: Match) -> Iterator[tuple[Token, Token]]:
    """The claim's and the source's holders of one role of one predicate, where they differ."""
    for claimed in (token for token in match.claimed if token.pos_ in ("VERB", "ADJ")):
        uses = [t for t in match.stated if stem(t) == stem(claimed) and t.pos_ == claimed.pos_]
        for role, ours in arguments(claimed).items():
            rivals = [_rival(ours, role, use, match) for use in uses]
            if rivals and rivals[0] is not None and all(rivals):
                yield ours, rivals[0]


def _rival(ours: Token, role: str, predicate: Token, match: Match) -> Token | None:
    theirs = arguments(predicate).get(role)
    if theirs is None or not _differ(ours, theirs, match):
        return None
    if role == AGENT or (role == PATIENT and (theirs.dep_ != "dobj" or is_name(theirs))):
        return theirs
    # The parser confuses objects with what follows them, so the whole clause must lack the word.
    elsewhere = content_stems(match.stated) - content_stems(predicate.subtree)
    return theirs if stem(ours) in elsewhere and is_name(theirs) == is_name(ours) else None


def _other_subject(match: Match) -> Iterator[tuple[Token, Token]]:
    """The same for a claim that shares no verb with the source, or whose parse is in doubt."""
    ours = first_subject(match.claim[:])
    word = next((word for word in match.focus if match.counterparts(word)), None)
    anchor = word and match.nearest(word)
    if ours is None or word is None or anchor is None:
        return
    subjects = (clause_subject(verb_of(token)) for token in match.counterparts(word))
    if any(head is not None and naming_stems(ours) <= naming_stems(head) for head in subjects):
        return
    verb, sentence = verb_of(anchor), anchor.sent
    theirs = clause_subject(verb) or first_subject(sentence)
    if theirs is not None and theirs.tag_ == "PRP" and sentence.start:
        sentence = match.premise[match.premise[sentence.start - 1].sent.start : sentence.end]
        theirs = first_subject(sentence)
    # A subject of its own further on belongs to another clause: "A has X, whereas B has Y".
    elsewhere = {stem(t) for t in sentence if t.dep_.startswith("nsubj") and t != theirs}
    predicate = content_stems(match.premise[verb.i : verb.right_edge.i + 1]) - elsewhere
    if theirs is None or stem(ours) in predicate or not _differ(ours, theirs, match):
        return
    people = all(is_person(head) or is_name(head) for head in (ours, theirs))
    absent = stem(ours) in elsewhere or not naming_stems(ours) & content_stems(sentence)
    says_the_same = word == match.root or lemma(match.root) == lemma(verb)
    if (people and is_person(theirs)) or (absent and (people or says_the_same)):
        yield ours, theirs


def _may_be_one(ours: Token, theirs: Token) -> bool:
    """One thing may be "the company" and a name, or "the patient" and "a man"."""
    general = lemma(theirs) in GENERAL_NOUNS and theirs.n_lefts <= 1
    general |= lemma(ours) in GENERAL_NOUNS and is_name(theirs)
    return general or (lemma(ours) != lemma(theirs) and {lemma(ours), lemma(theirs)} <= ANY_PERSON)


def _differ(ours: Token, theirs: Token, match: Match) -> bool:
    if ours not in match.claimed or theirs not in match.stated or match.in_figure(ours):
        return False
    if is_negation(theirs) or _may_be_one(ours, theirs):
        return False
    names, others = naming_stems(ours), naming_stems(theirs)
    owners = {t for child in theirs.lefts if child.dep_ == "poss" for t in child.subtree}
    around = content_stems(t for t in theirs.subtree if t not in owners or not is_person(theirs))
    if theirs.dep_ == "attr":  # "Tern is a queue written in Rust"
        around |= content_stems(theirs.head.subtree)
    if others <= match.stems or names <= around:
        return False
    if stem(ours) == stem(theirs):
        # "The northern depot" is not "the southern depot".
        return not (names - around) & content_stems(verb_of(theirs).subtree) and not is_name(ours)
    if is_name(ours) or is_name(theirs):
        return not names & around and (is_name(ours) or not is_person(ours))
    return not names & around and match.likeness(ours)[theirs] < SYNONYM

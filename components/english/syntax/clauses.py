"""Where each clause of a sentence lies, and which verb is its own.

The small parser often misreads short quantified sentences and nested relative clauses, but its
tags are steadier than its trees. So clauses are read off the tags whenever finite verbs and
relative pronouns pair up, and off the tree otherwise.
"""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from spacy.tokens import Span, Token

from ..lexicon.operator_words import (
    BOUNDS,
    CLAUSE_BREAKS,
    CONTRACTIONS,
    RELATIVE_PRONOUNS,
    SENSES,
    OperatorKind,
)
from .conditionals import marked_end, unmarked_end

FINITE_TAGS = frozenset({"VBD", "VBZ", "VBP", "MD"})
NOMINALS = frozenset({"NOUN", "PROPN", "PRON"})
VERBS = frozenset({"VERB", "AUX"})
SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "expl"})
_CLAUSE_DEPS = frozenset({"ROOT", "relcl", "advcl", "ccomp", "csubj", "parataxis"})
_HELPERS = frozenset({"be", "have", "do", "get"})
_COORDINATORS = frozenset({"and", "or", "nor", "but"})


def plain(token: Token) -> str:
    """The token in lower case, with a contraction spelled out."""
    lower = token.lower_
    return CONTRACTIONS.get(lower, lower)


@dataclass(slots=True)
class Clause:
    """A clause's token range. `verb` is the first word of the verb group, or None in a fragment."""

    start: int
    stop: int
    verb: int | None = None


class Sentence:
    """A sentence's words and clauses, indexed as in the Doc. `hidden` tokens read as empty."""

    def __init__(self, span: Span, hidden: Container[int] = ()) -> None:
        self.doc = span.doc
        self.start, self.stop = span.start, span.end
        self.tokens = list(span)
        self._words = ["" if token.i in hidden else plain(token) for token in self.tokens]

    def word(self, index: int) -> str:
        return self._words[index - self.start] if self.start <= index < self.stop else ""

    def clause_at(self, index: int) -> Clause:
        """The smallest finite clause around a token."""
        if around := [c for c in self._clauses if c.start <= index < c.stop]:
            return max(around, key=lambda clause: clause.start)
        head = self.doc[index]
        while not _heads_clause(head):
            head = head.head
        start = max(min(head.left_edge.i, index), self.start)
        stop = self.stop if head.dep_ == "ROOT" else min(head.right_edge.i + 1, self.stop)
        if head.pos_ not in VERBS:
            return Clause(start, stop)
        helpers = (child.i for child in head.lefts if child.dep_ in ("aux", "auxpass"))
        return Clause(start, stop, min(helpers, default=head.i))

    @cached_property
    def main_clause(self) -> Clause:
        if self._clauses:
            return self._clauses[0]
        return self.clause_at(next((t.i for t in self.tokens if t.dep_ == "ROOT"), self.start))

    def predicate_start(self, clause: Clause) -> int:
        """The clause's verb, or the adverbs just before it."""
        index = clause.stop if clause.verb is None else clause.verb
        if self.word(index - 1) == "neither" and index - 1 > clause.start:
            return index - 1
        while index - 2 > clause.start and self.doc[index - 1].tag_ == "RB":
            index -= 1
        return index

    def scope_end(self, start: int, stop: int, *, of_subject: bool = False) -> int:
        """Where a scope that runs rightwards ends. A subject's covers its coordinated verbs."""
        if start in self._opening_condition:
            stop = min(stop, self._opening_condition.stop)
        for index in range(start, stop):
            word, following = self.word(index), self.word(index + 1)
            if word in CLAUSE_BREAKS or f"{word} {following}" in CLAUSE_BREAKS:
                return index
            if word == "," and following in ("who", "which", "so", "yet"):
                return index
            if word in ("and", "or", "so", "nor", ",") and index + 1 < stop:
                after = self.doc[index + 1]
                if _opens_clause(after):
                    return index
                if not of_subject and self._is_another_predicate(start, after):
                    return index
        return stop

    def _is_another_predicate(self, start: int, verb: Token) -> bool:
        """Whether `verb` starts a new predicate, outside the scope that begins at `start`.

        In "never eats and drinks" it does not: a scope that begins with a finite verb holds the
        next.
        """
        if self.word(start - 1) == "neither" and self.word(verb.i - 1) == "nor":
            return False
        # A noun cannot be joined to a verb, so "dances" in "does not sing and dances" is a verb.
        mistagged = verb.tag_ == "NNS" and self.doc[verb.i - 2].tag_ == "VB"
        finite = mistagged or verb.tag_ in FINITE_TAGS
        if verb.tag_ == "VBN" and verb.dep_ != "amod":
            # The tagger sees a participle in "did not eat and left", where nothing calls for one.
            earlier = self.doc[self.clause_at(start).verb or self.start : verb.i]
            callers = (t.lemma_ in ("be", "have", "get") for t in earlier)
            joined = any(t.tag_ == "VBN" for t in self.doc[start : verb.i])
            finite = not (joined or any(callers) or self.doc[verb.i - 2].pos_ == "ADJ")
        return finite and self.doc[start].tag_ not in FINITE_TAGS

    def condition_end(self, start: int) -> int | None:
        """Where the main clause takes over from a condition whose first word is at `start`."""
        rest = self.doc[start : self.stop]
        verbs, open_relatives = [], 0
        for token in rest:
            if token.i > start and self._is_relative(token):
                open_relatives += 1
            elif self._is_finite(token) and self._starts_group(token):
                verbs += [] if open_relatives else [token.i]
                open_relatives = max(open_relatives - 1, 0)
        return marked_end(rest) or unmarked_end(rest, verbs)

    def previous(self, index: int) -> Token | None:
        """The last token before this one that is no adverb."""
        earlier = reversed(self.tokens[: index - self.start])
        skipped = ("ADV", "SPACE")
        return next((t for t in earlier if t.pos_ not in skipped and plain(t) != "not"), None)

    @cached_property
    def _opening_condition(self) -> range:
        """The words after the "if" that a sentence begins with, up to its main clause."""
        for length in range(min(4, len(self.tokens) - 1), 0, -1):
            sense = SENSES.get(" ".join(self._words[:length]))
            if sense and sense.kind is OperatorKind.CONDITION:
                return range(self.start + length, self.condition_end(self.start + length) or 0)
        return range(0)

    @cached_property
    def _clauses(self) -> list[Clause]:
        """The clauses, with the main one first. A conditional's two halves are read separately."""
        if condition := self._opening_condition:
            halves = [
                range(condition.stop + (self.word(condition.stop) == ","), self.stop),
                condition,
            ]
        elif at := next((t.i for t in self.tokens[1:] if t.lower_ in ("if", "unless")), None):
            halves = [range(self.start, at), range(at + 1, self.stop)]
        else:
            return self._counted_clauses
        counted = [Sentence(self.doc[h.start : h.stop])._counted_clauses for h in halves if h]
        return [c for each in counted for c in each] if all(counted) else self._counted_clauses

    @cached_property
    def _counted_clauses(self) -> list[Clause]:
        """Find clauses by giving each finite verb to the innermost open clause that lacks one."""
        openers = [token.i for token in self.tokens[1:] if self._is_relative(token)]
        verbs = [t.i for t in self.tokens if self._is_finite(t) and self._starts_group(t)]
        if 0 < (missing := len(openers) + 1 - len(verbs)) <= len(self._mistagged_verbs):
            guesses = self._mistagged_verbs
            verbs += guesses[-missing:] if openers else guesses[:1]
        if len(verbs) != len(openers) + 1:
            return []
        clauses = [Clause(self.start, self.stop)]
        stack = clauses[:]
        for index in sorted(openers + verbs):
            if index in openers:
                clauses.append(Clause(index, self.stop))
                stack.append(clauses[-1])
                continue
            while stack and stack[-1].verb is not None:
                stack.pop().stop = self._before_adverbs(index)
            if not stack:
                return []
            stack[-1].verb = index
        return clauses if all(clause.verb is not None for clause in clauses) else []

    def _before_adverbs(self, verb: int) -> int:
        word = self.word(verb - 1)
        sense = SENSES.get(word)
        is_adverb = word == "neither" or (sense and sense.kind is OperatorKind.ADVERB)
        return verb - 1 if is_adverb else verb

    def _is_relative(self, token: Token) -> bool:
        word = self.word(token.i)
        if word != "that":
            return word in RELATIVE_PRONOUNS
        return token.tag_ != "DT" or token.nbor(-1).pos_ == "NOUN"

    def _is_finite(self, token: Token) -> bool:
        """Whether a verb is finite. After "neither", the tagger may take one for a participle."""
        if token.tag_ == "VBN" and self.word(token.i - 1) == "neither":
            before = self.previous(token.i - 1)
            return before is not None and before.pos_ != "AUX"
        return token.tag_ in FINITE_TAGS

    def _starts_group(self, verb: Token) -> bool:
        before = self.previous(verb.i)
        if before is None:
            return True
        helper = (
            before.dep_ in ("aux", "auxpass") and before.lemma_ in _HELPERS
        ) or before.tag_ in ("TO", "MD")
        if plain(before) == "neither":
            before = self.previous(before.i) or before
        return plain(before) not in _COORDINATORS and not (helper and verb.pos_ != "AUX")

    @cached_property
    def _mistagged_verbs(self) -> list[int]:
        """Words that stand where a verb would, as in "All dogs bark" and "Every dog barks"."""
        openings = (" ".join(self._words[:length]) for length in (1, 2, 3))
        if not any(opening in SENSES or opening in BOUNDS for opening in openings):
            return []
        singular = self._words[0] not in ("all", "most", "both", "few")
        found: list[int] = []
        for before, token in zip(self.tokens[1:], self.tokens[2:], strict=False):
            if self._is_finite(token) or not self._starts_group(token):
                continue
            after_noun = before.pos_ in NOMINALS or self.word(before.i) in RELATIVE_PRONOUNS
            after_verb = before.pos_ == "VERB" or before.i in found
            if token.tag_ in ("VB", "VBN"):
                fits = (after_noun or after_verb) and self.word(token.i + 1) != "by"
            elif token.pos_ in ("NOUN", "PROPN", "ADJ") and not token.is_stop:
                agrees = _is_plural(before) or (singular and token.lower_.endswith("s"))
                ends = token.i + 1 == self.stop or token.nbor().pos_ not in ("NOUN", "ADJ")
                fits = (after_noun and agrees and token.pos_ != "ADJ") or (after_verb and ends)
            else:
                fits = False
            if fits:
                found.append(token.i)
        return found


def _is_plural(token: Token) -> bool:
    return token.tag_ in ("NNS", "NNPS") or token.lower_.endswith("s")


def _heads_clause(token: Token) -> bool:
    if token.dep_ == "conj":
        return any(child.dep_ in SUBJECTS for child in token.lefts)
    return token.dep_ in _CLAUSE_DEPS or token.head.i == token.i


def _opens_clause(token: Token) -> bool:
    """Whether a coordinated or spliced clause's subject starts here."""
    for word in (token, *token.ancestors):
        if word.left_edge.i != token.i:
            return False
        if word.dep_ in SUBJECTS:
            return word.head.dep_ in ("conj", "ROOT", "parataxis", "advcl")
    return False


def sentences(span: Span) -> list[Span]:
    """The span's sentences. A break that the parser puts between two plain words is ignored."""
    doc = span.doc
    starts = [span.start]
    for token in span[1:]:
        if token.is_sent_start and ((before := doc[token.i - 1]).is_punct or before.is_space):
            starts.append(token.i)
    return [doc[start:stop] for start, stop in zip(starts, [*starts[1:], span.end], strict=True)]

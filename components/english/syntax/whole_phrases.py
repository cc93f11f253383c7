"""Phrases that cover a sentence's meaning, and read well when quoted.

Noun chunks and single words are joined to their neighbours: "might not rain", "forgot to lock",
"very tall", "plenty of chairs". Only punctuation and mere joints are in no phrase.
"""

from spacy.tokens import Span, Token

from .clauses import VERBS
from .phrases import PhraseKind

MAX_WORDS = 6

_HELPERS = frozenset({"aux", "auxpass", "neg"})
_DEGREES = frozenset(
    {"advmod", "npadvmod", "quantmod", "nummod", "amod", "det", "compound", "nmod"}
)
_PREPOSITIONS = frozenset({"prep", "agent", "dative", "pcomp"})
_JOINTS = frozenset({"and", "but", "that", "while", "as", "so", "which", "who", "whom", "there"})
_JOINT_TAGS = frozenset({"CC", "IN", "WDT", "WP", "EX"})
# Nouns that, before "of", only measure or place what follows.
_PARTS = frozenset(
    """lot plenty group number couple pair bunch crowd kind sort type piece bit half part rest
    majority percent % amount front top middle side edge back end""".split()
)

Run = list[Token]


def find_whole_phrases(side: Span) -> list[Span]:
    """Phrases in order, without overlap, each labelled with its kind. There is always one."""
    words = [token for token in side if not token.is_space]
    runs: list[Run] = []
    # From the right, since a preposition or a helper belongs to what follows it.
    for unit in reversed(_units(side, words)):
        if runs and _fit(unit, runs[-1]) and _belong_together(unit, runs[-1]):
            runs[-1] = unit + runs[-1]
        else:
            runs.append(unit)
    phrases = [
        Span(side.doc, run[0].i, run[-1].i + 1, _kind(run).value)
        for run in map(_without_marks, reversed(runs))
        if not all(map(_is_joint, run))
    ]
    return phrases or [Span(side.doc, words[0].i, words[-1].i + 1, PhraseKind.WHOLE.value)]


def _units(side: Span, words: list[Token]) -> list[Run]:
    """The runs that a phrase never splits: noun chunks, and tokens written as one word."""
    inside = {index for chunk in side.noun_chunks for index in range(chunk.start + 1, chunk.end)}
    units: list[Run] = []
    for word in words:
        if units and (word.i in inside or _is_attached(units[-1][-1], word)):
            units[-1].append(word)
        else:
            units.append([word])
    return units


def _is_attached(before: Token, word: Token) -> bool:
    if before.whitespace_ or before.i + 1 < word.i or (_is_clitic(word) and word.tag_ != "MD"):
        return False
    return all(not token.is_punct or token.text in "-%" for token in (before, word))


def _belong_together(first: Run, second: Run) -> bool:
    last, opening = first[-1], second[0]
    if _is_mark(last) or _is_mark(opening) or (len(first) == 1 and _is_clitic(last)):
        return False
    if len(first) == 1 and last.pos_ == "ADV" and opening.pos_ == "ADJ":
        return True
    head, below = _head(first), _head(second)
    if second[0].i <= head.head.i <= second[-1].i:  # the first depends on the second
        if head.head.pos_ in VERBS:
            return head.dep_ in _HELPERS or head.dep_ == "advmod"
        return head.dep_ in _HELPERS or head.dep_ in _DEGREES
    if last.dep_ == "neg" or (head.dep_ in _HELPERS and head.head == below.head):
        return True
    if not first[0].i <= below.head.i <= last.i:
        return False
    if below.dep_ == "neg":  # "is not happy" reads as well without its verb, "cannot" does not
        return len(second) == 1
    if last.dep_ in _PREPOSITIONS and last.pos_ != "VERB":
        return True
    if opening.lower_ == "of":
        return last.lemma_ in _PARTS or last.pos_ in ("PRON", "DET", "NUM", "ADJ", "ADV")
    if opening.lower_ == "to":
        return below.dep_ == "xcomp" or last.pos_ == "ADV"
    return below.dep_ == "prt"


def _head(run: Run) -> Token:
    if len(run) == 1:
        return run[0]
    start, end = run[0].i, run[-1].i
    outward = (t for t in reversed(run) if not start <= t.head.i <= end or t.dep_ == "ROOT")
    return next(outward, run[-1])


def _fit(first: Run, second: Run) -> bool:
    """Whether two runs fit in one phrase's word limit. A lone preposition or "not" always fits."""
    if len(first) == 1 and first[0].dep_ in ("prep", "neg"):
        return True
    return sum(bool(token.whitespace_) for token in first + second[:-1]) < MAX_WORDS


def _is_clitic(token: Token) -> bool:
    return token.pos_ == "AUX" and token.text[0] in "'’"


def _is_mark(token: Token) -> bool:
    return token.is_punct and token.text != "%"


def _without_marks(run: Run) -> Run:
    kept = [place for place, token in enumerate(run) if not _is_mark(token)]
    return run[kept[0] : kept[-1] + 1] if kept else []


def _is_joint(token: Token) -> bool:
    """Whether the token only connects words, as "and", "that", "there" and a bare "is" do."""
    if token.lemma_ == "be" or (_is_clitic(token) and token.tag_ != "MD"):
        return token.tag_ != "VBD"
    return token.lower_ in _JOINTS and token.tag_ in _JOINT_TAGS


def _kind(run: Run) -> PhraseKind:
    head = _head(run)
    if head.pos_ in VERBS:
        return PhraseKind.VERB
    if run[0].pos_ == "ADP" and len(run) > 1:
        return PhraseKind.PREPOSITIONAL
    return PhraseKind.NOUN if head.pos_ in ("NOUN", "PROPN", "PRON") else PhraseKind.WORD

"""Two counts set against each other, as in "fewer cars than bikes"."""

from collections.abc import Iterator
from itertools import takewhile

from ..lexicon.operator_words import COMPARATIVES, SHARED_COUNT, Sense
from ..syntax.clauses import VERBS, Sentence
from .scopes import Reach

_NOUNS = frozenset({"NOUN", "PROPN"})
_IN_A_BARE_PHRASE = _NOUNS | {"ADJ", "CCONJ"}


def compared_counts(sentence: Sentence, word: int) -> Iterator[tuple[Sense, Reach]]:
    """What "more" or "fewer" does to its own phrase, and to a second thing that is counted."""
    if sentence.word(word) not in COMPARATIVES:
        return
    clause = sentence.clause_at(word)
    if sentence.doc[word].tag_ == "RBR" and word > clause.start:
        return  # "has more careful plans than Tom"
    ahead = range(word + 1, sentence.scope_end(word, sentence.stop, of_subject=True))
    than = next((index for index in ahead if sentence.word(index) == "than"), None)
    counted = _bare_phrase(sentence, word + 1)
    if than is None or not counted:
        return
    earlier = (t.i for t in reversed(sentence.doc[clause.start : word]) if t.pos_ in VERBS)
    verb = next((range(index, index + 1) for index in earlier), range(0))
    standard = _bare_phrase(sentence, than + 1)
    is_counted = counted.stop == than and standard and sentence.doc[standard[-1]].pos_ == "NOUN"
    # In "men own more cars than women do", the second noun is another subject.
    if not is_counted or (verb and sentence.word(standard.stop) in ("do", "does", "did")):
        follows = clause.verb is not None and clause.verb > than
        predicate = range(sentence.predicate_start(clause), ahead.stop) if follows else verb
        yield SHARED_COUNT, Reach(range(word + 1, than), (predicate,))
        return
    first, second = COMPARATIVES[sentence.word(word)]
    yield first, Reach(counted, (verb, range(standard.stop, ahead.stop)))
    yield second, Reach(standard)


def _bare_phrase(sentence: Sentence, start: int) -> range:
    """Adjectives and nouns with no determiner, up to the last noun."""
    words = sentence.doc[start : sentence.stop]
    run = takewhile(lambda token: token.pos_ in _IN_A_BARE_PHRASE, words)
    return range(start, max((t.i + 1 for t in run if t.pos_ in _NOUNS), default=start))

"""The question that an answer replies to, where a history of turns was given."""

import re
from collections.abc import Sequence

from .conversations import messages_in, read_messages, words_of
from .passages import Passages, Role
from .text.sentences import sentence_ranges

_TURN = re.compile(r"^[ \t]*([A-Z][\w ]{0,20}):[ \t]+", re.MULTILINE)
# A turn this short, as "And the other bike?", needs the one before it.
_FOLLOW_UP_WORDS = 5
_LONGEST_TURN = 2_000


def question_in(given: object) -> object:
    """The user's last words in messages or in a transcript. Anything else stays as it is."""
    if (messages := messages_in(given)) is not None:
        return _latest([words_of(each, Role.USER) for each in read_messages(messages)])
    before, *turns = _TURN.split(given) if isinstance(given, str) else [""]
    speakers, texts = turns[::2], turns[1::2]
    if before.strip() or len(set(speakers)) < 2 or speakers.count(speakers[-1]) < 2:
        return given
    return _latest([text for who, text in zip(speakers, texts, strict=True) if who == speakers[-1]])


def last_asked(conversation: Passages) -> str | None:
    """What the user's last turn asks, if it asks anything."""
    turns = filter(None, (words_of(each, Role.USER) for each in reversed(conversation)))
    turn = next(turns, "")[-_LONGEST_TURN:]
    sentences = (turn[start:end] for start, end in sentence_ranges(turn, lambda _: True))
    return " ".join(each for each in sentences if each.endswith("?")) or None


def _latest(turns: Sequence[str]) -> str:
    *earlier, last = [turn.strip() for turn in turns if turn.strip()] or [""]
    return " ".join([*earlier[-1:], last]) if len(last.split()) <= _FOLLOW_UP_WORDS else last

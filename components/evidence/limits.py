"""The checks at the door of `check`, which need no model."""

from collections.abc import Iterable, Mapping
from numbers import Real

from ..errors import InputError, TooLongError
from .documents.sentences import split_claims

MAX_SOURCE_CHARACTERS = 1_000_000
MAX_CLAIMS = 5_000
MAX_CLAIM_CHARACTERS = 800
MAX_CLAIM_PIECES = 180


def check_source(source: object) -> str:
    return _check_text(source, "the source", MAX_SOURCE_CHARACTERS, "Check it in parts.")


def check_claims(claims: object) -> list[str]:
    """The claims of a list, or the sentences and lines of a text."""
    if isinstance(claims, str):
        text = _check_text(
            claims, "the text of claims", MAX_SOURCE_CHARACTERS, "Check it in parts."
        )
        claims = split_claims(text)
        if not claims:
            raise InputError("the text of claims has only headings")
    if not isinstance(claims, Iterable) or isinstance(claims, bytes | Mapping):
        raise InputError(f"claims must be a text or a list of strings: got {type(claims).__name__}")
    checked = []
    for number, claim in enumerate(claims, 1):
        if number > MAX_CLAIMS:
            raise TooLongError(f"too many claims: the limit is {MAX_CLAIMS:,}")
        advice = "Split it into shorter claims."
        checked.append(_check_text(claim, f"claim {number}", MAX_CLAIM_CHARACTERS, advice))
    return checked


def check_threshold(threshold: object) -> float | None:
    if threshold is None:
        return None
    if (
        isinstance(threshold, bool)
        or not isinstance(threshold, Real)
        or not 0 <= float(threshold) <= 1
    ):
        raise InputError(f"threshold must be a number from 0 to 1: got {threshold!r}")
    return float(threshold)


def _check_text(text: object, name: str, limit: int, advice: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{name} is not a string: got {type(text).__name__}")
    if len(text) > limit:
        raise TooLongError(f"{name} is too long: the limit is {limit:,} characters. {advice}")
    if not any(map(str.isalnum, text)):
        is_blank = not text.removeprefix("\ufeff").strip()
        raise InputError(f"{name} is empty" if is_blank else f"{name} has no words")
    try:
        text.encode("utf-8")
    except UnicodeEncodeError as error:
        raise InputError(f"{name} has a lone surrogate at character {error.start + 1:,}") from None
    return text

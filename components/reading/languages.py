"""Telling text that is not English, which the encoders would misread with confidence."""

import re
from functools import cache
from typing import Any

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.util import get_lang_class

_SAMPLES, _SAMPLE_CHARACTERS = 20, 500
# Quotations, code and addresses say nothing of the language around them.
_SET_APART = re.compile(r"```.*?```|`[^`]*`|“[^”]*”|«[^»]*»|\"[^\"]*\"|\S*[\w][/@_=.]\w\S*", re.S)
_WORD = re.compile(r"[^\s\d.,;:!?()\[\]{}|*#<>=+\"“”$€£%/\\-]+")
_LEAST_LATIN_WORDS, _LEAST_OTHER_LETTERS = 3, 8
# Text with this share of English function words is English, and needs no model.
_FUNCTION_WORDS = 0.3
_MOST_ENGLISH, _LEAST_OTHER = 0.005, 0.6
# No language at all; that of species and legal terms; and a creole of English.
_PASSED = ("zxx", "la", "pcm")


def foreign_language(text: str) -> str | None:
    """Its language, if that surely is not English. Names and quotations do not count."""
    step = max(_SAMPLE_CHARACTERS, len(text) // _SAMPLES)
    sample = "".join(text[at : at + _SAMPLE_CHARACTERS] for at in range(0, len(text), step))
    every = [w for w in _WORD.findall(_SET_APART.sub(" ", sample)) if any(map(str.isalpha, w))]
    words = [word for word in every if not word[0].isupper() or not _is_latin(word)]
    other = "".join(word for word in words if not _is_latin(word))
    is_other_script = len(other) >= max(_LEAST_OTHER_LETTERS, len("".join(every)) / 2)
    if not is_other_script and len(words) < max(_LEAST_LATIN_WORDS, len(every) / 3):
        return None
    if sum(word in STOP_WORDS for word in words) >= _FUNCTION_WORDS * len(words):
        return None
    ranked = _identifier().rank(" ".join(every))
    code, share = ranked[0]
    is_sure = is_other_script or (share >= _LEAST_OTHER and dict(ranked)["en"] <= _MOST_ENGLISH)
    return _name(code) if is_sure and code not in ("en", *_PASSED) else None


def _is_latin(word: str) -> bool:
    return min(word) < "\u0250"


def _name(code: str) -> str:
    try:
        return get_lang_class(code).__name__
    except ImportError:
        return f"the language with the code {code!r}"


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

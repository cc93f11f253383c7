"""Three changes that halve the time of a spaCy parser, and leave its parses as they were."""

from typing import Any

from spacy.language import Language
from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

_ATTRIBUTES: list[int | str] = ["LOWER", "TAG", "DEP", "IS_SPACE"]


def quickened(parser: Language) -> Language:
    for _, component in parser.pipeline:
        if type(component) is AttributeRuler:
            component.match = _RememberingMatcher(component)  # type: ignore[method-assign]
        elif isinstance(component, Lemmatizer) and "lemma_index" in component.lookups:
            # These are lists of up to 55,000 words, which are searched for every new word.
            index = component.lookups.get_table("lemma_index")
            for part, words in list(index.items()):
                index[part] = frozenset(words)
        elif isinstance(model := getattr(component, "model", None), Model):
            # Where Thinc's BLIS has no kernel for the processor, NumPy is three times as fast.
            for layer in model.walk():
                if type(layer.ops) is NumpyOps:
                    layer.ops = NumpyOps(use_blis=False)
    return parser


class _RememberingMatcher:
    """`AttributeRuler.match`, which tries the rules about one word once for each kind of word.

    Words that no rule names differ only by their tags and arcs, so there are few kinds.
    """

    def __init__(self, ruler: AttributeRuler) -> None:
        self._single, self._others = Matcher(ruler.vocab), Matcher(ruler.vocab)
        self._numbers: dict[int, int] = {}
        self._named: set[int] = set()
        self._known: dict[tuple[int, ...], list[int]] = {}
        add = ruler.vocab.strings.add
        for number in range(len(ruler.attrs)):
            self._numbers[add(str(number))] = number
            for pattern in ruler.matcher.get(str(number))[1]:
                words = _named_words(pattern)
                self._named.update(map(add, words or ()))
                (self._others if words is None else self._single).add(str(number), [pattern])

    def __call__(self, doc: Doc) -> list[tuple[int, ...]]:
        found: list[Any] = self._others(doc, allow_missing=True) if len(self._others) else []
        for at, (lower, *rest) in enumerate(doc.to_array(_ATTRIBUTES).tolist()):
            kind = (lower if lower in self._named else 0, *rest)
            if kind not in self._known:
                matches = self._single(doc[at : at + 1], allow_missing=True)
                self._known[kind] = [rule for rule, _, _ in matches]
            found += [(rule, at, at + 1) for rule in self._known[kind]]
        return sorted((self._numbers[match[0]], *match) for match in found)


def _named_words(pattern: list[dict[str, Any]]) -> list[str] | None:
    """The words of a rule about one word's `_ATTRIBUTES`. None for any other rule."""
    if len(pattern) > 1 or not set(pattern[0]) <= set(_ATTRIBUTES):
        return None
    words = pattern[0].get("LOWER", {"IN": []})
    if isinstance(words, str):
        return [words]
    return list(words["IN"]) if set(words) == {"IN"} else None

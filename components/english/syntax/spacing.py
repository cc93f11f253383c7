"""Removes stray white-space tokens, which would hide a phrase like "at  most" from the rules."""

from spacy.attrs import IS_SPACE
from spacy.tokens import Doc

SEPARATOR = "\u2029"  # between the sides of a pair


def without_spaces(doc: Doc) -> tuple[Doc, list[int]]:
    """The Doc without stray white-space tokens, and each remaining token's original index."""
    places = doc.to_array(IS_SPACE).nonzero()[0].tolist()
    stray = {i for i in places if not _separates(doc, i)}
    kept = [index for index in range(len(doc)) if index not in stray]
    if not stray or not kept:
        return doc, list(range(len(doc)))
    tokens, numbers = [doc[index] for index in kept], {old: new for new, old in enumerate(kept)}
    compact = Doc(
        doc.vocab,
        words=[token.text for token in tokens],
        spaces=[bool(token.whitespace_) or token.i + 1 in stray for token in tokens],
        tags=[token.tag_ for token in tokens],
        pos=[token.pos_ for token in tokens],
        lemmas=[token.lemma_ for token in tokens],
        heads=[numbers.get(token.head.i, numbers[token.i]) for token in tokens],
        deps=[token.dep_ for token in tokens],
    )
    if "sides" in doc.spans:
        border = numbers[doc.spans["sides"][0].end]
        compact.spans["sides"] = [compact[:border], compact[border + 1 :]]
    return compact, kept


def _separates(doc: Doc, index: int) -> bool:
    """Whether a space token separates the pair's two sides, or a heading from the next line."""
    token = doc[index]
    ends_line = "\n" in token.text and index + 1 < len(doc) and doc[index + 1].is_sent_start
    return token.text == SEPARATOR or bool(ends_line and index)


def collapse(text: str) -> str:
    """Collapse white space, so that padding and line breaks do not change a model's result."""
    return " ".join(text.split())

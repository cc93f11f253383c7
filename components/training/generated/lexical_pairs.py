"""Pairs of known relation, made by changing one word of a corpus sentence through WordNet."""

import random
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from ...english.operators.polarity import token_contexts
from ...logic.natlog.relations import ALT, EQ, FWD, IND, REV, Relation
from ..corpora.wordnet import open_wordnet

_PARTS = {"NOUN": "n", "VERB": "v", "ADJ": "a"}
_REGULAR_TAGS = frozenset({"NN", "NNS", "VB", "VBP", "VBZ", "VBG", "JJ"})
_SHARES = {FWD: 0.36, REV: 0.3, EQ: 0.08, ALT: 0.16, IND: 0.1}
_MAX_USES = 12  # per word and relation, or "man" would be half of the set
_VAGUE_DEPTH = 4  # "entity" and "physical object" are no use as hypernyms


class LexicalPair(NamedTuple):
    premise: str
    hypothesis: str
    relation: Relation


def lexical_pairs(
    sentences: Iterable[Doc], wordnet: Path, familiar: Container[str], seed: int = 0
) -> Iterator[LexicalPair]:
    """Change one word of each parsed sentence, where there is one under no operator.

    `familiar` words are likelier to be put in, since most of WordNet is seldom met.
    """
    rng, reader = random.Random(seed), open_wordnet(wordnet)
    uses: dict[tuple[str, Relation], int] = {}
    seen: dict[str, list[Any]] = {part: [] for part in _PARTS.values()}
    for doc in sentences:
        free = zip(doc, token_contexts(doc), strict=True)
        tokens = [token for token, contexts in free if not contexts and _is_changeable(token)]
        rng.shuffle(tokens)
        relation = rng.choices(list(_SHARES), list(_SHARES.values()))[0]
        for token in tokens:
            part, key = _PARTS[token.pos_], (token.lemma_, relation)
            senses = reader.synsets(token.lemma_, part)
            if not senses or uses.get(key, 0) >= _MAX_USES:
                continue
            seen[part].append(senses[0])
            relatives = sorted(_relatives(senses[0], relation, rng.choice(seen[part])))
            if words := _words_for(rng.sample(relatives, min(len(relatives), 8)), token, reader):
                word = rng.choices(words, [8 if each in familiar else 1 for each in words])[0]
                uses[key] = uses.get(key, 0) + 1
                yield LexicalPair(doc.text, _replaced(token, word), relation)
                break


def _is_changeable(token: Token) -> bool:
    modifies = token.dep_ == "compound" or any(child.dep_ == "prt" for child in token.children)
    plain = token.is_alpha and token.is_lower and not token.is_stop
    return token.pos_ in _PARTS and token.tag_ in _REGULAR_TAGS and plain and not modifies


def _relatives(sense: Any, relation: Relation, stranger: Any) -> list[Any]:
    """The senses that `sense` has this relation to."""
    above = set(sense.closure(lambda each: each.hypernyms()))
    if relation is EQ:
        return [sense]
    if relation is FWD:
        near = sense.closure(lambda each: each.hypernyms(), depth=6 if sense.pos() == "n" else 1)
        return [each for each in near if each.pos() != "n" or each.min_depth() >= _VAGUE_DEPTH]
    if relation is REV:
        return list(sense.closure(lambda each: each.hyponyms(), depth=2))
    related = stranger == sense or stranger in above
    related = related or sense in set(stranger.closure(lambda each: each.hypernyms()))
    # Two kinds of object exclude each other. Two roles, actions or qualities seldom do.
    exclusive = _is_object(sense)
    if relation is IND:
        return [] if related or (exclusive and _is_object(stranger)) else [stranger]
    opposites = [other.synset() for lemma in sense.lemmas() for other in lemma.antonyms()]
    siblings = [each for parent in sense.hypernyms() for each in parent.hyponyms() if each != sense]
    strangers = [stranger] if _is_object(stranger) and not related else []
    return opposites or ((siblings[:3] + strangers * 3) if exclusive else [])


def _is_object(sense: Any) -> bool:
    kinds = {each.name() for path in sense.hypernym_paths() for each in path}
    return "physical_entity.n.01" in kinds and "person.n.01" not in kinds


def _words_for(senses: list[Any], old: Token, reader: Any) -> list[str]:
    """Other words whose first meaning is one of the senses."""
    return [
        name.replace("_", " ")
        for sense in senses
        for name in sense.lemma_names()
        if name != old.lemma_
        and name.islower()
        and reader.synsets(name, sense.pos())[:1] == [sense]
    ]


def _replaced(token: Token, lemma: str) -> str:
    words = lemma.split()
    head = 0 if token.pos_ == "VERB" else -1
    words[head] = _inflected(words[head], token.tag_)
    before = token.doc[: token.i].text_with_ws
    if token.i and token.nbor(-1).lower_ in ("a", "an"):
        article = token.nbor(-1).text[0] + ("n" if lemma[0] in "aeiou" else "")
        before = f"{token.doc[: token.i - 1].text_with_ws}{article} "
    return f"{before}{' '.join(words)}{token.whitespace_}{token.doc[token.i + 1 :].text}"


def _inflected(word: str, tag: str) -> str:
    if tag == "VBG":
        return f"{word[:-1] if word.endswith('e') and not word.endswith('ee') else word}ing"
    if tag not in ("NNS", "VBZ"):
        return word
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"

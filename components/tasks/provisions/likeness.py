"""How alike texts are, by their words. It takes no pass of the encoder."""

from collections.abc import Iterator, Sequence

import numpy as np
from spacy.language import Language

from ...models.encoders.feature_store import Floats
from ...pipeline.encoder_settings import cross_encoder_of
from ...reading.terms import find_words

# The weight of a function word, and the share of likeness that comes from the words' meaning.
_LIGHT, _MEANING = 0.3, 0.5
_BLOCK = 256


class Likeness:
    """Cosines of TF-IDF vectors over stems, and of those weights' sums of word vectors."""

    def __init__(self, nlp: Language, texts: Sequence[str]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.preprocessing import normalize

        words = [find_words(text) for text in texts]
        # Sorted, so that the order of the texts does not choose a term's spelling.
        by_term = {
            w.term: w for w in sorted((w for own in words for w in own), key=lambda w: w.text)
        }
        counter = TfidfVectorizer(analyzer=list, sublinear_tf=True, norm=None, dtype=np.float32)
        counts = counter.fit_transform([[word.term for word in own] or [""] for own in words])
        terms = [by_term.get(term) for term in counter.get_feature_names_out()]
        weights = [1 if word and word.is_content else _LIGHT for word in terms]
        self._stems = normalize(counts.multiply(np.array(weights, dtype=np.float32)).tocsr())
        self._meanings = np.zeros((len(texts), 1), dtype=np.float32)
        if encoder := cross_encoder_of(nlp):
            vectors = encoder.word_vectors([word.text.lower() if word else "0" for word in terms])
            self._meanings = normalize(self._stems @ vectors)

    def of_words(self, first: Sequence[int], second: Sequence[int]) -> float:
        """The cosine of the stems alone, each side's texts taken together."""
        one, other = (
            np.asarray(self._stems[list(side)].sum(axis=0))[0] for side in (first, second)
        )
        return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other)))

    def rows(self, rows: Sequence[int], columns: Sequence[int]) -> Iterator[Floats]:
        """Each row's likeness to the columns. Only a block of them is in memory at once."""
        stems, meanings = self._stems[list(columns)].T, self._meanings[list(columns)].T
        for start in range(0, len(rows), _BLOCK):
            block = list(rows[start : start + _BLOCK])
            by_stems = (self._stems[block] @ stems).toarray()
            by_meaning = self._meanings[block] @ meanings if meanings.any() else by_stems
            yield from (1 - _MEANING) * by_stems + _MEANING * by_meaning

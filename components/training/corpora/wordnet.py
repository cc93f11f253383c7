"""WordNet, read through NLTK. It serves training only."""

import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ... import MissingModelError

DEBIAN_WORDNET = Path("/usr/share/wordnet")

_PARTS = ("noun", "verb", "adj", "adv")
_FILES = [name for part in _PARTS for name in (f"data.{part}", f"index.{part}", f"{part}.exc")]
_LEXICOGRAPHER_FILES = 45


class Senses(NamedTuple):
    """A word's synsets, everything above them, and their opposites."""

    own: frozenset[str]
    hypernyms: frozenset[str]
    antonyms: frozenset[str]


def fetch_wordnet(
    folder: Path, installed: Sequence[Path] = (DEBIAN_WORDNET,), index_url: str | None = None
) -> None:
    """Put WordNet in `folder`, from an installed copy or else by NLTK's download."""
    if _holds_wordnet(folder) and (folder / "lexnames").is_file():
        return
    with tempfile.TemporaryDirectory() as scratch:
        source = next(filter(_holds_wordnet, installed), None) or _download(
            Path(scratch), index_url
        )
        folder.mkdir(parents=True, exist_ok=True)
        for name in _FILES:
            shutil.copyfile(source / name, folder / name)
    # NLTK insists on this list of topics, which Debian leaves out and we never read. It is
    # written last, so it also marks a finished copy.
    topics = "".join(f"{number:02} topic{number} 0\n" for number in range(_LEXICOGRAPHER_FILES))
    (folder / "lexnames").write_text(topics, encoding="utf-8")


def _holds_wordnet(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _FILES)


def _download(scratch: Path, index_url: str | None) -> Path:
    from nltk.downloader import Downloader

    try:
        Downloader(index_url).download("wordnet", str(scratch), quiet=True, raise_on_error=True)
    except (OSError, ValueError) as error:
        raise MissingModelError(
            f"WordNet could not be downloaded ({error}). Connect to the network, or install "
            "Debian's wordnet-base package, and run this again."
        ) from error
    with zipfile.ZipFile(scratch / "corpora" / "wordnet.zip") as archive:
        archive.extractall(scratch, [f"wordnet/{name}" for name in _FILES])
    return scratch / "wordnet"


@lru_cache(maxsize=100_000)
def senses(folder: Path, word: str, part: str) -> Senses:
    """All senses of a word, inflected or not. `part` is WordNet's n, v, a or r."""
    synsets = open_wordnet(folder).synsets(word, part)
    above = {one for synset in synsets for path in synset.hypernym_paths() for one in path[:-1]}
    opposite = {
        antonym.synset()
        for synset in synsets
        for lemma in synset.lemmas()
        for antonym in lemma.antonyms()
    }
    return Senses(*(frozenset(one.name() for one in some) for some in (synsets, above, opposite)))


@lru_cache(maxsize=2)
def open_wordnet(folder: Path) -> Any:
    if not (folder / "lexnames").is_file():
        raise MissingModelError(
            f"WordNet is not in {folder}: run `spacy project run fetch`, or train without it "
            "by setting the trainer's knowledge_driven to false"
        )
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class EnglishWordNet(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """Do nothing. Only other languages need this mapping, which loads a second WordNet."""

    # NLTK reads corpora only from folders on its data path.
    nltk.data.path.append(str(folder.resolve()))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return EnglishWordNet(str(folder.resolve()), None)

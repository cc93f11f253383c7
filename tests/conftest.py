import os
from pathlib import Path

import pytest
from hypothesis import settings

import spacy_epr
from spacy_epr.training.corpora.wordnet import DEBIAN_WORDNET, fetch_wordnet

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def nlp():
    """The bundled pipeline. Tests must not change it."""
    return spacy_epr.load()


@pytest.fixture(scope="session")
def verifying():
    return spacy_epr.load(verify=True)


@pytest.fixture(scope="session")
def english():
    import spacy

    return spacy.load("en_core_web_sm", exclude=["ner"])


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("EPR_DATA"):
        pytest.skip("needs the public corpora: set EPR_DATA to their folder")
    return Path(os.environ["EPR_DATA"]).resolve()


@pytest.fixture(scope="session")
def wordnet(tmp_path_factory):
    if not DEBIAN_WORDNET.is_dir():
        pytest.skip("needs Debian's wordnet-base")
    folder = tmp_path_factory.mktemp("wordnet")
    fetch_wordnet(folder)
    return folder

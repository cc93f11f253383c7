import pytest

from spacy_epr.training.wordnet import DEBIAN_WORDNET, fetch_wordnet


@pytest.fixture(scope="session")
def wordnet(tmp_path_factory):
    if not DEBIAN_WORDNET.is_dir():
        pytest.skip("needs Debian's wordnet-base")
    folder = tmp_path_factory.mktemp("wordnet")
    fetch_wordnet(folder)
    return folder

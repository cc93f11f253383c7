import shutil

import pytest
from huggingface_hub import constants

from spacy_epr import MissingModelError
from spacy_epr.models.encoders.hub import CROSS_ENCODER, model_folder


def test_offline_a_downloaded_model_opens_and_another_names_its_command(monkeypatch):
    folder = model_folder(CROSS_ENCODER)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert model_folder(CROSS_ENCODER) == folder
    with pytest.raises(MissingModelError, match="hf download example/absent --revision abc"):
        model_folder("example/absent", "abc")


@pytest.mark.skipif(constants.HF_HUB_OFFLINE, reason="downloads a tokenizer")
def test_a_cache_with_weights_and_no_tokenizer_is_completed(tmp_path, monkeypatch):
    whole = model_folder(CROSS_ENCODER)
    partial = tmp_path.joinpath(*whole.parts[-3:])
    partial.mkdir(parents=True)
    for name in ("config.json", "model.safetensors"):
        (partial / name).symlink_to(whole / name)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    with monkeypatch.context() as offline, pytest.raises(MissingModelError, match="tokenizer"):
        offline.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        model_folder(CROSS_ENCODER)
    assert model_folder(CROSS_ENCODER) == partial
    assert (partial / "tokenizer.json").is_file()


def test_a_folder_says_what_it_lacks(tmp_path):
    shutil.copy(model_folder(CROSS_ENCODER) / "config.json", tmp_path)
    with pytest.raises(MissingModelError, match="no weights and no tokenizer"):
        model_folder(str(tmp_path))
    with pytest.raises(MissingModelError, match="there is no model at"):
        model_folder(str(tmp_path / "absent"))

import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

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


def test_a_gated_model_says_how_to_get_access(monkeypatch):
    class Gate(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(403)
            self.send_header("X-Error-Code", "GatedRepo")
            self.send_header("Content-Length", "0")
            self.end_headers()

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", 0), Gate) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        with pytest.raises(MissingModelError, match=r"(?s)example/gated is gated.*hf auth login"):
            model_folder("example/gated")
        server.shutdown()

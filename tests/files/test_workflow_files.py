import pytest

from spacy_epr import InputError
from spacy_epr.files.workflow_files import read_listing


@pytest.mark.parametrize(("version", "cause"), [("format: 2\n", "upgrade"), ("", "no format")])
def test_a_listing_needs_a_format_that_is_known(tmp_path, version, cause):
    (tmp_path / "list.yml").write_text(f"{version}sources: [a]")
    with pytest.raises(InputError, match=rf"list\.yml .*{cause}"):
        read_listing(tmp_path / "list.yml", "manifest", "sources")


@pytest.mark.parametrize("text", ["format: 1", "- a", "sources: [a"])
def test_any_other_file_is_refused_by_name(tmp_path, text):
    (tmp_path / "list.yml").write_text(text)
    with pytest.raises(InputError, match=r"list\.yml .* a manifest"):
        read_listing(tmp_path / "list.yml", "manifest", "sources")

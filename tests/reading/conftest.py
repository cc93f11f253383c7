import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from spacy_epr.reading.documents.document_files import read_document
from spacy_epr.reading.sources.source import Source


@pytest.fixture
def said():
    """Each statement's reading -> the texts that it is read under."""

    def read(path):
        statements = Source((read_document(path),), lambda text: len(text) // 4).statements
        return {each.reading: [statements[n].text for n in each.scope] for each in statements}

    return read


@pytest.fixture
def unread():
    """A file's text, and what was not read in it."""

    def read(path):
        passage = read_document(path)
        for start, end, what in passage.unread:
            assert passage.text[start:end] == f"[{what.partition(' ')[2]}]"
        return passage.text, [each.what for each in passage.unread]

    return read


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def flowed(tmp_path):
    def build(*parts, **options):
        story = [
            Paragraph(p, getSampleStyleSheet()["BodyText"]) if isinstance(p, str) else p
            for p in parts
        ]
        SimpleDocTemplate(str(tmp_path / "a.pdf"), **options).build(story)
        return tmp_path / "a.pdf"

    return build

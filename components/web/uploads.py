"""Files that the page opens. It shows their text, and sends that back like any other."""

from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from cachetools import LRUCache

from .. import InputError
from ..reading.documents.document_files import MAX_SOURCE_CHARACTERS, passage_in
from ..reading.input_file import InputFile
from ..reading.passages import Passage

_ADVICE = ", or name its encoding with --encoding"


class Uploads:
    """It remembers each text's pages and unread places. Only one thread at a time may `read`."""

    def __init__(self) -> None:
        self._recent: LRUCache[str, Passage] = LRUCache(
            16 * MAX_SOURCE_CHARACTERS, lambda passage: len(passage.text)
        )
        self._lock = Lock()

    def read(self, name: str, content: bytes) -> str:
        # The name only tells the format. An empty folder gives an HTML file no neighbours to read.
        with TemporaryDirectory(prefix="epr-") as folder:
            path = Path(folder) / "upload"
            path.write_bytes(content)
            try:
                passage = passage_in(InputFile(path, name, "utf-8"))
            except InputError as error:
                raise type(error)(str(error).replace(_ADVICE, "")) from None
        if passage.is_extracted:
            with self._lock:
                self._recent[passage.text] = passage
        return passage.text

    def restored(self, given: Any) -> Any:
        """A text or a list of them, with the document in place of each text that came from one."""
        if isinstance(given, list):
            return [self.restored(each) if isinstance(each, str) else each for each in given]
        with self._lock:
            return self._recent.get(given, given) if isinstance(given, str) else given

"""A user's file or standard input, as bytes or lines that can be read more than once."""

import codecs
import gzip
import io
import shutil
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, cast

from .. import InputError

MAX_ROW_CHARACTERS = 5_000_000
ROW_TOO_LONG = f"the row is too long: the limit is {MAX_ROW_CHARACTERS:,} characters"


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Stands in for a row that its format's parser could not read."""

    reason: str


STANDARD_INPUT = "-"
_GZIP_MAGIC = b"\x1f\x8b"


@dataclass(frozen=True, slots=True)
class InputFile:
    path: Path
    name: str
    encoding: str

    @property
    def suffix(self) -> str:
        return Path(self.name.lower().removesuffix(".gz")).suffix

    @property
    def codec(self) -> codecs.CodecInfo:
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)  # Not every codec is for text.
        except LookupError:
            raise InputError(f"--encoding {self.encoding!r} is not a text encoding") from None
        return codecs.lookup(self.encoding)

    @property
    def is_gzipped(self) -> bool:
        with self.path.open("rb") as file:
            return file.read(2) == _GZIP_MAGIC

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        try:
            with gzip.open(self.path) if self.is_gzipped else self.path.open("rb") as file:
                yield cast(IO[bytes], file)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{self.name} is damaged or cut short: {error}") from None
        except OSError as error:
            raise InputError(f"cannot read {self.name}: {error.strerror or error}") from None

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """The text, with every kind of line end turned into a line feed."""
        with self.binary() as file:
            try:
                with io.TextIOWrapper(file, encoding=self.codec.name) as stream:
                    yield stream
            except UnicodeError:
                raise InputError(
                    f"{self.name} is not {self.encoding} text. Save it as UTF-8, or name its "
                    "encoding with --encoding (Windows programs often write cp1252 or utf-16)."
                ) from None

    def lines(self) -> Iterator[str | Unreadable]:
        with self.text() as stream:
            while line := stream.readline(MAX_ROW_CHARACTERS + 1):
                if len(line) <= MAX_ROW_CHARACTERS:
                    # Files that were joined end to end have a byte-order mark at each joint.
                    yield line.removeprefix("\ufeff")
                    continue
                while line and not line.endswith("\n"):
                    line = stream.readline(MAX_ROW_CHARACTERS)
                yield Unreadable(ROW_TOO_LONG)

    def filled_lines(self) -> Iterator[tuple[int, str | Unreadable]]:
        """The lines that are not blank, each with its number from 1."""
        numbered = enumerate(self.lines(), 1)
        return ((n, line) for n, line in numbered if isinstance(line, Unreadable) or line.strip())

    def first_line(self) -> str | Unreadable:
        for _, line in self.filled_lines():
            return line
        raise InputError(f"{self.name} is empty")


def split_name(name: str) -> tuple[str, str]:
    """A file's name as its stem and its ending, which may be double: ".tsv.gz"."""
    stem = Path(name[:-3] if name.lower().endswith(".gz") else name).stem
    return stem, name[len(stem) :]


def shown_names(paths: Sequence[Path]) -> list[str]:
    """The files' names, or their paths as given if two have one name."""
    names = [path.name for path in paths]
    return names if len(set(names)) == len(names) else list(map(str, paths))


@contextmanager
def open_input(path: Path | str, encoding: str = "utf-8") -> Iterator[InputFile]:
    """A pipe, or "-" for standard input, is first copied to a temporary file."""
    path = Path(path)
    if str(path) != STANDARD_INPUT and path.is_file():
        yield InputFile(path, str(path), encoding)
        return
    with ExitStack() as stack:
        if str(path) == STANDARD_INPUT:
            if sys.stdin.isatty():
                raise InputError("'-' means standard input, and nothing is piped to it")
            name, pipe = "standard input", sys.stdin.buffer
        elif path.is_fifo():
            name, pipe = str(path), stack.enter_context(path.open("rb"))
        else:
            raise InputError(f"{path} {'is not a file' if path.exists() else 'does not exist'}")
        copy = Path(stack.enter_context(TemporaryDirectory(prefix="epr-"))) / "input"
        with copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield InputFile(copy, name, encoding)

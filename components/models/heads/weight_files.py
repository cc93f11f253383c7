"""Small torch modules that are kept in files of their own, each with a format version."""

from pathlib import Path
from typing import ClassVar, Self

from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import nn

from ... import InputError
from ...doc.storage import check_format
from ...files.output import drafted

BUNDLED_PARTS = Path(__file__).parents[2] / "bundled" / "parts"


class SavedModule(nn.Module):
    description: ClassVar[str]
    format: ClassVar[int] = 1

    def to_disk(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafted(path) as draft:
            save_file(self.state_dict(), draft, {"format": str(self.format)})

    def from_disk(self, path: Path) -> Self:
        if not path.is_file():
            raise InputError(f"there is no {self.description} at {path}")
        with safe_open(path, "pt") as saved:
            check_format((saved.metadata() or {}).get("format"), self.format, path)
        self.load_state_dict(load_file(path))
        return self

"""Small torch modules that are kept in files of their own, each with a format version."""

from pathlib import Path
from typing import ClassVar, Self

from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import nn

from ... import InputError

BUNDLED_PARTS = Path(__file__).parents[2] / "bundled" / "parts"


class SavedModule(nn.Module):
    description: ClassVar[str]
    format: ClassVar[int] = 1

    def to_disk(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file(self.state_dict(), path, {"format": str(self.format)})

    def from_disk(self, path: Path) -> Self:
        if not path.is_file():
            raise InputError(f"there is no {self.description} at {path}")
        with safe_open(path, "pt") as saved:
            if (found := int(saved.metadata()["format"])) > self.format:
                raise InputError(
                    f"{path} is a {self.description} of format {found}, and this release reads up "
                    f"to {self.format}: upgrade spacy-epr"
                )
        self.load_state_dict(load_file(path))
        return self

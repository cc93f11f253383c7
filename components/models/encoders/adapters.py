"""Low-rank adapters: small changes to a published encoder's weights, added to them at load."""

from hashlib import sha256
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from ... import InputError, MissingModelError
from ...doc.storage import check_format
from ...files.output import drafted

ADAPTER_FORMAT = 1
BUNDLED_ADAPTERS = Path(__file__).parents[2] / "bundled" / "adapters"

# An adapter's two matrices, (out, rank) and (rank, in), by the name of the weight that they change.
Factors = dict[str, tuple[Tensor, Tensor]]


class Adapter:
    """An adapter read from disk. `name` is a bundled one's, such as "small.v1", or a path."""

    def __init__(self, name: str) -> None:
        path = adapter_file(name)
        if not path.is_file():
            raise MissingModelError(f"there is no adapter {name}: expected a bundled one or a file")
        try:
            with safe_open(path, "pt") as saved:
                metadata = saved.metadata() or {}
                check_format(metadata.get("format"), ADAPTER_FORMAT, path)
                names = {key.rpartition(".")[0] for key in saved.keys()}  # noqa: SIM118
                self._factors: Factors = {
                    each: (saved.get_tensor(f"{each}.up"), saved.get_tensor(f"{each}.down"))
                    for each in names
                }
            self.encoder_name, self.encoder_digest = metadata["encoder"], metadata["digest"]
        except (SafetensorError, KeyError) as error:
            raise InputError(f"{path} is not an adapter: {error}") from None
        self.digest = sha256(path.read_bytes()).hexdigest()[:16]

    def merged(self, name: str, weight: Tensor) -> Tensor:
        if name not in self._factors:
            return weight
        up, down = self._factors[name]
        return weight + up.to(weight) @ down.to(weight)


def adapter_file(name: str) -> Path:
    return Path(name) if name.endswith(".safetensors") else BUNDLED_ADAPTERS / f"{name}.safetensors"


def save_adapter(factors: Factors, encoder_name: str, encoder_digest: str, path: Path) -> None:
    """Write an adapter's file. `encoder_digest` is that of the encoder's published weights."""
    tensors = {
        f"{name}.{side}": factor.detach().cpu().half()
        for name, pair in factors.items()
        for side, factor in zip(("up", "down"), pair, strict=True)
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    metadata = {"format": str(ADAPTER_FORMAT), "encoder": encoder_name, "digest": encoder_digest}
    with drafted(path) as draft:
        save_file(tensors, draft, metadata)

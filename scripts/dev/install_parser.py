"""Install en_core_web_sm, which is not on PyPI, into this environment."""

import importlib.util
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

NAME, VERSION = "en_core_web_sm", "3.8.0"


def from_spacy_release() -> bool:
    command = [sys.executable, "-m", "spacy", "download", f"{NAME}-{VERSION}", "--direct"]
    return (
        subprocess.run([*command, "--retries", "1", "--timeout", "20"], check=False).returncode == 0
    )


def from_conda_forge() -> bool:
    """For machines that reach package registries only."""
    tool = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if tool is None:
        return False
    with TemporaryDirectory() as folder:
        prefix = Path(folder) / "parser"
        package = f"spacy-model-{NAME}={VERSION}"
        options = ["--yes", "--quiet", "--no-deps", "--override-channels", "-c", "conda-forge"]
        subprocess.run([tool, "create", *options, "-p", prefix, package], check=False)
        records = list(prefix.rglob(f"{NAME}-*.dist-info"))
        for record in records:
            for part in (record.with_name(NAME), record):
                target = Path(sysconfig.get_path("purelib")) / part.name
                shutil.copytree(part, target, dirs_exist_ok=True)
    return bool(records)


def main() -> None:
    if not (importlib.util.find_spec(NAME) or from_conda_forge() or from_spacy_release()):
        sys.exit(
            f"Could not install {NAME}: spaCy's releases are out of reach, and so is conda-forge "
            "(which needs micromamba, mamba or conda on the PATH)."
        )


if __name__ == "__main__":
    main()

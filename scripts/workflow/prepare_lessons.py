"""Make the pairs that the adapters are trained on."""

from collections import Counter
from pathlib import Path

import srsly

from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.output import drafted
from spacy_epr.training.corpora.encoder_mix import encoder_mix


def main(data: Path, written: Path, output: Path, limit: int = 0) -> None:
    """--limit cuts each kind of lesson."""
    lessons = encoder_mix(data, written, limit)
    output.parent.mkdir(parents=True, exist_ok=True)
    with drafted(output) as draft:
        srsly.write_jsonl(draft, (lesson._asdict() for lesson in lessons))
    print(dict(Counter(lesson.kind for lesson in lessons)))


if __name__ == "__main__":
    run_script(main)

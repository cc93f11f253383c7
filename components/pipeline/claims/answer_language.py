"""The pipeline that takes (source, answer) tuples, and how one is made from that for pairs."""

from collections.abc import Callable
from typing import Any, cast

from spacy.lang.en import English
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

from ... import InputError, MissingComponentError
from ...doc.answer import answer_text, mark_answer
from ...models.turns import TURN
from ...reading.limits import AnswerTask, check_task
from ..encoder_settings import encoder_blocks
from ..language import TupleEnglish, tokenized_parts
from .cases import judge_of

BATCH_ANSWERS = 16


class AnswerEnglish(TupleEnglish):
    input_name, input_shape = "input", "(source, answer) or (source, answer, question) tuples"

    def accept(self, given: object) -> Doc:
        if not (isinstance(given, tuple | list) and len(given) in (2, 3)):
            got = (
                f"{len(given)} item(s)" if isinstance(given, tuple | list) else type(given).__name__
            )
            raise InputError(f"expected (source, answer) or (source, answer, question), got {got}")
        task = given if isinstance(given, AnswerTask) else check_task(*given)
        with TURN:
            parts = tokenized_parts(self.tokenizer, answer_text(task.answer))
            doc = parts[0] if len(parts) == 1 else Doc.from_docs(parts, ensure_whitespace=False)
            return mark_answer(doc, task)


@registry.callbacks("spacy_epr.accept_answers.v1")
def create_accept_answers() -> Callable[[Language], Language]:
    return AnswerEnglish.adopt


def for_answers(nlp: Language) -> AnswerEnglish:
    """`nlp` if it takes answers. Otherwise a pipeline with its encoder, parser and claim head."""
    if isinstance(nlp, AnswerEnglish):
        return nlp
    # It is kept with `nlp` for as long as that has the same components.
    made_from, made = getattr(nlp, "_for_answers", (None, None))
    if made_from != nlp.components:
        made = answers_like(nlp)
        vars(nlp)["_for_answers"] = list(nlp.components), made
    return cast(AnswerEnglish, made)


def answers_like(pairs: Language, second_opinion: dict[str, Any] | None = None) -> AnswerEnglish:
    """`second_opinion` is a block for the judge's config."""
    blocks = pairs.config.interpolate()["components"]
    settings = {block.get("factory"): block for block in blocks.values()}
    if "pair_parser" not in settings:
        raise MissingComponentError("check needs a pipeline with the 'pair_parser' component")
    parser = {"parser": settings["pair_parser"]["parser"]}
    encoder = next(iter(encoder_blocks(blocks).values()), None)
    callback = {"@callbacks": "spacy_epr.accept_answers.v1"}
    config = {"nlp": {"lang": "en", "batch_size": BATCH_ANSWERS, "after_creation": callback}}
    nlp = cast(AnswerEnglish, English.from_config(config))
    nlp.meta |= {"name": f"{pairs.meta['name']}_check", "license": pairs.meta["license"]}
    nlp.add_pipe("claim_splitter", config=parser)
    nlp.add_pipe("evidence_retriever")
    judge: Any = nlp.add_pipe(
        "claim_judge", config={"encoder": encoder, "second_opinion": second_opinion}
    )
    nlp.add_pipe("claim_repairer", config=parser)
    reasoner = settings.get("verdict", {}).get("reasoner", "auto")
    nlp.add_pipe("answer_verdict", config=parser | {"reasoner": reasoner})
    if encoder is None:
        judge.pairs = pairs
    if "claim_judge" in settings:
        judge.own_head = judge_of(pairs).own_head
    return nlp

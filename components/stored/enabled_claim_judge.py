"""Pipelines from `epr train` on answers, whose config has `claim_judge` among the pair's steps."""

from spacy.language import Language


def with_claim_judge_disabled(nlp: Language) -> Language:
    """Disable `claim_judge`. A pipeline for pairs only stores its head, and must not run it."""
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory == "claim_judge":
            nlp.disable_pipe(name)
    return nlp

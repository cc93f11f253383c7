"""What the parse of a line says about reading it: whether it can stand alone."""

import re

from spacy.tokens import Doc, Token

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_PRONOUNS = frozenset("he she it they his her its their this these that those".split())
_UNFINISHED = ("VERB", "AUX", "ADP", "PART", "SCONJ", "CCONJ")
_YES_OR_NO = re.compile(r"(?:the answer is )?(?:yes|no)(?:[^\w ]| [–—-]|$)", re.IGNORECASE)
_FEW_TOKENS, _MOST_ANSWER_TOKENS = 7, 20


def is_clause(line: Doc) -> bool:
    """Whether it has a subject and a finite verb of its own."""
    return any(
        any(child.dep_ in _SUBJECTS for child in root.children)
        and any(verb.tag_ in _FINITE for verb in (root, *_auxiliaries(root)))
        for root in _roots(line)
    )


def is_sentence(line: Doc) -> bool:
    """A clause, or an order."""
    return is_clause(line) or any(
        root.tag_ == "VB" and all(each.tag_ != "TO" for each in _auxiliaries(root))
        for root in _roots(line)
    )


def is_fragment(line: Doc) -> bool:
    """The parser misses many an order, so a longer line with a full stop is none."""
    is_closed = len(line) > _FEW_TOKENS and line.text.endswith((".", "!"))
    return not is_closed and not is_sentence(line)


def is_short_answer(line: Doc) -> bool:
    """Whether it needs its question: "30 days.", "Yes, you can.", "It takes a week"."""
    is_phrase = len(line) <= _MOST_ANSWER_TOKENS and not is_clause(line)
    return (
        is_phrase
        or len(line) < _FEW_TOKENS
        or bool(_YES_OR_NO.match(line.text))
        or refers_back(line)
    )


def is_unfinished(lead_in: Doc) -> bool:
    """Whether its list completes it: "The plan includes", "You must not"."""
    return len(lead_in) > 1 and lead_in[-1].pos_ in _UNFINISHED and lead_in[-1].tag_ != "VBG"


def refers_back(sentence: Doc) -> bool:
    """Whether its subject is a pronoun, or belongs to one, with no name before it."""
    subjects = (child for root in _roots(sentence) for child in root.children)
    subject = next((each for each in subjects if each.dep_ in _SUBJECTS), None)
    if subject is None or any(token.pos_ == "PROPN" for token in sentence[: subject.left_edge.i]):
        return False
    first = subject.left_edge
    # In "it is wise to wait" there is nothing to refer to.
    is_empty = first.lower_ == "it" and any(
        child.dep_ in ("xcomp", "ccomp") for child in subject.head.children
    )
    return first.lower_ in _PRONOUNS and first.pos_ == "PRON" and not is_empty


def _roots(line: Doc) -> list[Token]:
    return [token for token in line if token.dep_ == "ROOT"]


def _auxiliaries(verb: Token) -> list[Token]:
    return [child for child in verb.children if child.dep_ in ("aux", "auxpass")]

"""The features of a proof that the gate reads."""

from math import log, log1p

from spacy.tokens import Doc

from ...doc.pair import sides
from ...logic.natlog.plans import Edit, Plan, Trait
from ...logic.natlog.relations import EQ, IND, RELATIONS, Polarity, polarity
from ...logic.natlog.search import Distributions, Proof

PROOF_FACT_COUNT = len(RELATIONS) + len(Trait) + 20

_NEAR, _STEM = 3, 4
_SPEAKERS = frozenset({"i", "me", "my", "we", "us", "our", "you", "your"})


def proof_facts(doc: Doc, plan: Plan, rows: Distributions, proof: Proof) -> list[float]:
    """The gate's features for a proof. The first says whether the pair differs only minimally."""
    steps = [
        (plan.edits[move.edit], move, rows[move.edit][RELATIONS.index(relation)])
        for move, relation in zip(proof.route, proof.relations, strict=True)
        if relation is not EQ or plan.edits[move.edit].exact is None
    ]
    judged = [share for edit, _, share in steps if edit.exact is None]
    marks = {polarity(move.contexts) for _, move, _ in steps}
    sizes = [max(len(edit.premise), len(edit.hypothesis)) for edit, _, _ in steps]
    swaps = sum(len(edit.premise) == len(edit.hypothesis) == 1 for edit, _, _ in steps)
    plain = len(steps) == len(proof.route) and Trait.OPERATOR not in plan.traits
    renames = any(_is_another_name(doc, edit) for edit, _, _ in steps)
    # A minimal pair has one change, or two if one of them swaps a single word.
    minimal = not renames and (len(steps) <= 1 or (len(steps) == 2 and swaps > 0 and plain))
    return [
        minimal,
        *(proof.states[-1] is relation for relation in RELATIONS),
        *(trait in plan.traits for trait in Trait),
        plan.can_decide,
        len(steps) > 1,
        len(steps) > 2,
        not judged,
        min(judged, default=1.0),
        proof.scores[proof.label],
        Polarity.DOWN in marks,
        Polarity.FLAT in marks,
        len(steps) < len(proof.route),
        IND in proof.projected,
        any(edit.premise and edit.hypothesis for edit, _, _ in steps if edit.exact is None),
        renames,
        log1p(max(sizes, default=0)) / 2,
        # A minimal pair is read alike in any text. Others are often a rewording, or misparsed.
        *(fact * (not minimal) for fact in _of_the_text(doc)),
    ]


def _of_the_text(doc: Doc) -> list[float]:
    """Features that hint at a rewording or a bad parse, since the parser gives no confidence.

    It errs in long sentences, and then often on only one of the two sides.
    """
    shared = _shared_words(doc)
    return [
        log(len(doc) / 20),
        sum(token.dep_ == "ROOT" for token in doc) > 3,
        sum(first != second for first, second in shared) / max(len(shared), 1),
        len(shared) / max(len({token.lower for token in doc if token.is_alpha}), 1),
        any(token.lower_ in _SPEAKERS for token in doc),
        any(token.pos_ == "PROPN" for token in doc),
    ]


def _shared_words(doc: Doc) -> list[tuple[int, int]]:
    """For each word that both sides have, how each parsed it."""
    first, second = ({t.lower: t.dep for t in side if t.is_alpha} for side in sides(doc))
    return [(first[word], second[word]) for word in first.keys() & second.keys()]


def _is_another_name(doc: Doc, edit: Edit) -> bool:
    """Whether an edit's "or" probably gives another name for a thing, and offers no choice.

    That is often so after a comma, or between phrases with a word in common.
    """
    for word in (doc[index] for index in (*edit.premise, *edit.hypothesis)):
        if word.lower_ == "or" and word.i:
            before, after = (
                {token.lower_[:_STEM] for token in near if token.is_alpha and not token.is_stop}
                for near in (doc[max(word.i - _NEAR, 0) : word.i], doc[word.i : word.i + _NEAR + 1])
            )
            if word.nbor(-1).is_punct or before & after:
                return True
    return False

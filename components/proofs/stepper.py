"""What `natlog_reasoner` asks of the function that cuts a pair into steps."""

from typing import Protocol

from spacy.tokens import Doc

from ..logic.natlog.plans import Plan


class Stepper(Protocol):
    def __call__(self, doc: Doc, *, always: bool) -> Plan | None:
        """The pair's plan. Unless `always`, None as soon as it is clear that it cannot decide."""

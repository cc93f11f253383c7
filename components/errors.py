"""The errors that this package raises. Their messages are written for users."""


class EprError(Exception):
    """Base of all our errors."""


class InputError(EprError, ValueError):
    """A pair, a file or an option cannot be used as given."""


class TooLongError(InputError):
    """Input is past a stated limit. Nothing is ever truncated instead."""


class MissingModelError(EprError, OSError):
    """A parser, a hub model or a trained pipeline is not available."""


class MissingComponentError(EprError, ValueError):
    """A component's input is not on the Doc."""

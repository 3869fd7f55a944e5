"""What brushplan raises. The messages are those of the command, with keywords for its flags."""


class Error(ValueError):
    """The input or a flag is bad, or a file cannot be read or written."""

    __module__ = "brushplan"


class Rejected(Error):
    """`check` found a fault in the plan, or in its certificate."""

    __module__ = "brushplan"


class NoPlan(Error):
    """Every order has a forbidden change, or none without one was found within the limits."""

    __module__ = "brushplan"


class InputWarning(UserWarning):
    """Something in the input was not used or could be read in two ways, or the result needs care."""

    __module__ = "brushplan"

"""The one kind of error that users are meant to see."""


class IsleError(Exception):
    """Something the user can put right. The message names the cause and the next step."""

    code = "error"  # lets the add-on offer a fix; subclasses name their own

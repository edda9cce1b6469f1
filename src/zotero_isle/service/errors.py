"""What can be wrong with a request, and how a failure is told to a client."""

import errno
import logging

from zotero_isle.errors import IsleError

log = logging.getLogger(__name__)


class BadRequest(IsleError):
    code = "bad-request"


class UnknownCommand(IsleError):
    code = "unknown-command"


class NotReady(IsleError):
    code = "not-ready"


def error_with(code: str, message: str) -> IsleError:
    error = IsleError(message)
    error.code = code
    return error


def explained(error: Exception) -> IsleError:
    """Any failure as a sentence for the user. A fault of ours also goes to the log."""
    if isinstance(error, IsleError):
        return error
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return error_with("disk-full", "The disk is full: free some space and try again.")
    if isinstance(error, OSError) and error.filename:
        advice = "check the path and its permissions"
        return error_with("file", f"Cannot use {error.filename} ({error.strerror}): {advice}.")
    log.error("Unexpected failure", exc_info=error)
    advice = "please report it, with the traceback from the terminal or Zotero's debug output"
    return error_with("internal", f"zotero-isle hit a fault ({type(error).__name__}): {advice}.")


def as_json(error: IsleError) -> dict[str, str]:
    return {"code": error.code, "message": str(error)}

"""The exceptions that reach users."""

from pydantic import ValidationError


class LabelcheckError(Exception):
    """Something a user can put right. The message is a sentence that names the file and the cause."""


class Halt(LabelcheckError):
    """A problem that every later proof would meet too, such as a refused API key."""


def first_problem(error: Exception) -> str:
    """Say in a few words why a stored file did not validate, without echoing its content."""
    if not isinstance(error, ValidationError):
        return str(error)
    problem = error.errors()[0]
    place = ".".join(str(part) for part in problem["loc"])
    return f"{place}: {problem['msg']}" if place else problem["msg"]

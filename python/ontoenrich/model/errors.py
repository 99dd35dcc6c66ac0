"""Failures that the user can mend. Every interface shows their message, and no traceback."""


class OntoenrichError(Exception):
    """One line that names the input and the cause."""


class Cancelled(OntoenrichError):
    """The user stopped the work."""

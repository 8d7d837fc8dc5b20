"""The one error that is meant for people."""


class UserError(Exception):
    """Something a user can put right. A command prints its text, with no traceback, and exits non-zero."""

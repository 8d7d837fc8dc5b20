"""The error type for problems that a user can fix."""


class UserError(Exception):
    """Something a user can put right. A command prints its text, with no traceback, and exits non-zero."""

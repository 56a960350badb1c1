"""The one way a command refuses: `main` prints the message on one line and exits with 2."""


class UsageError(Exception):
    """A wrong call or bad input. The message names the cause."""

"""Hosted guests, who come by SSH or with a phone. The host runs an ordinary client for each.

That client is a child process, which has a ticket for one table and an environment that the host
has built. Its standard input is a pipe from the host, and it dies when that pipe closes.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dog_net.protocol.codes import Cause

MOST_GUESTS = 10  # Through one door: six seats, and some who watch, wait or replace a dead link.
# The program has said why itself: done, refused by the table, or Ctrl+C.
CLEAN_EXITS = (0, 2, 130)


class GuestProgram(NamedTuple):
    """All that a guest can run."""

    command: Sequence[str]  # It must begin with `startup.start_child()`.
    # Why a visit ends, in the language of the guest's locale, which may be empty or unknown.
    # BAD_GUEST asked for something other than the game, and UNKNOWN is a crash.
    farewell: Callable[[Cause, str], str]

"""A table's SSH server. Each guest is an ordinary client, run in a child process of the host.

Only this module can be imported everywhere: the others need a POSIX system.
"""

import sys
import warnings
from enum import StrEnum
from pathlib import Path

DEFAULT_PORT = 7322

# asyncssh still names key types that cryptography has deprecated, and none is used here.
warnings.filterwarnings("ignore", message=".* deprecated", module=r"asyncssh\.")


def is_available() -> bool:
    return sys.platform != "win32"


class KeyProblem(StrEnum):
    UNUSABLE = "unusable"  # `detail` has the system's message.
    BAD_HOST_KEY = "bad-host-key"
    NOT_PUBLIC = "not-public"
    NO_KEYS = "no-keys"
    UNSUPPORTED_OPTION = "unsupported-option"  # `detail` has the option's name.
    BAD_OPTION = "bad-option"  # Likewise.


class KeyFileError(Exception):
    def __init__(self, path: Path, problem: KeyProblem, line: int = 0, detail: str = "") -> None:
        super().__init__(f"{path}: {problem}")
        self.path = path
        self.problem = problem
        self.line = line
        self.detail = detail

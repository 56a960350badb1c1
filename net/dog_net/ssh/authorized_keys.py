"""The guests' keys, from a file in OpenSSH's `authorized_keys` format.

Each option is honoured, or the file is refused with the option's name. asyncssh's own reader
would pass over options that it does not know, and so let in a key that has expired.
"""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path

import asyncssh

from dog_net.ssh import KeyFileError, KeyProblem
from dog_net.storage.files import FileError, read_file
from dog_net.text import text_of_file

_OPTION = r'([\w-]+)(?:="((?:\\"|[^"])*)"|(=[^\s,"]*))?'
_OPTIONS_AND_KEY = re.compile(rf"(?P<options>{_OPTION}(?:,{_OPTION})*)\s+(?P<key>.+)")
# These permit or narrow what no guest ever gets.
_MOOT_SWITCHES = {
    prefix + feature
    for prefix in ("", "no-")
    for feature in ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
}
_MOOT_VALUES = {"permitopen", "permitlisten", "tunnel"}
_TERMINAL_SWITCHES = {"pty": True, "no-pty": False, "restrict": False}
_EXPIRY = re.compile(r"(\d{8}|\d{12}|\d{14})(z|utc)?", re.IGNORECASE)
_ADDRESS_WILDCARD = re.compile(r"[\d.*?]+|[\da-f*?]*:[\da-f:.*?]*")


@dataclass(frozen=True)
class ListedKey:
    key: asyncssh.SSHKey
    sources: tuple[tuple[str, ...], ...] = ()  # The patterns of each `from`.
    expires: float = math.inf
    allows_terminal: bool = True

    def admits(self, key: asyncssh.SSHKey, address: str, now: float) -> bool:
        return (
            key == self.key
            and now <= self.expires
            and all(_is_among(address, patterns) for patterns in self.sources)
        )


def read_listed_keys(path: Path) -> list[ListedKey]:
    """Raises `KeyFileError`."""
    try:
        text = text_of_file(read_file(path))
    except FileError as error:
        raise KeyFileError(path, KeyProblem.UNUSABLE, detail=error.detail) from error
    except UnicodeError as error:
        raise KeyFileError(path, KeyProblem.UNUSABLE, detail=str(error)) from error
    text = text.encode("ascii", "replace").decode()  # asyncssh trips over a comment like zoë@home.
    keys = [
        _read_line(path, number, line)
        for number, line in enumerate(map(str.strip, text.splitlines()), start=1)
        if line and not line.startswith("#")
    ]
    if not keys:
        raise KeyFileError(path, KeyProblem.NO_KEYS)
    return keys


def _read_line(path: Path, number: int, line: str) -> ListedKey:
    if key := _public_key(line):
        return ListedKey(key)
    parts = _OPTIONS_AND_KEY.fullmatch(line)
    if not parts or not (key := _public_key(parts["key"])):
        raise KeyFileError(path, KeyProblem.NOT_PUBLIC, number)
    listed = ListedKey(key)
    for option in re.finditer(_OPTION, parts["options"]):
        name, value, unquoted = option.groups()
        try:
            if unquoted:
                raise ValueError("a value needs quotes")
            amended = _with_option(listed, name.lower(), value)
        except (ValueError, OverflowError) as error:
            raise KeyFileError(path, KeyProblem.BAD_OPTION, number, name) from error
        if amended is None:
            raise KeyFileError(path, KeyProblem.UNSUPPORTED_OPTION, number, name)
        listed = amended
    return listed


def _public_key(text: str) -> asyncssh.SSHKey | None:
    with suppress(ValueError):
        return asyncssh.import_public_key(text)
    return None


def _with_option(listed: ListedKey, name: str, value: str | None) -> ListedKey | None:
    """None for an option that cannot be honoured. Raises `ValueError` for a bad value."""
    if name in _MOOT_SWITCHES or name in _TERMINAL_SWITCHES:
        if value is not None:
            raise ValueError("a switch takes no value")
        return replace(listed, allows_terminal=_TERMINAL_SWITCHES.get(name, listed.allows_terminal))
    if name == "from":
        return replace(listed, sources=(*listed.sources, _address_patterns(value or "")))
    if name == "expiry-time":
        return replace(listed, expires=min(listed.expires, _expiry(value or "")))
    return listed if name in _MOOT_VALUES else None


def _expiry(text: str) -> float:
    """`YYYYMMDD[HHMM[SS]]`, in the host's time zone, or in UTC with a final Z."""
    if not (found := _EXPIRY.fullmatch(text)):
        raise ValueError(text)
    digits = found[1].ljust(14, "0")
    moment = datetime.fromisoformat(f"{digits[:8]}T{digits[8:]}")
    return moment.replace(tzinfo=UTC if found[2] else None).timestamp()


def _address_patterns(text: str) -> tuple[str, ...]:
    """Host names are refused: none is looked up, so `!name` would keep nobody out."""
    patterns = tuple(text.lower().split(","))
    for pattern in (pattern.removeprefix("!") for pattern in patterns):
        if not (_is_wildcard(pattern) and _ADDRESS_WILDCARD.fullmatch(pattern)):
            ip_network(pattern)
    return patterns


def _is_wildcard(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern


def _is_among(address: str, patterns: tuple[str, ...]) -> bool:
    ip = ip_address(address.partition("%")[0])
    if isinstance(ip, IPv6Address) and ip.ipv4_mapped:  # An IPv4 guest of a host bound to `::`.
        ip = ip.ipv4_mapped
    matching = [pattern for pattern in patterns if _matches(ip, pattern.removeprefix("!"))]
    return bool(matching) and not any(pattern.startswith("!") for pattern in matching)


def _matches(ip: IPv4Address | IPv6Address, pattern: str) -> bool:
    return fnmatchcase(str(ip), pattern) if _is_wildcard(pattern) else ip in ip_network(pattern)

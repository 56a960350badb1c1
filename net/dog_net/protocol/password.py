"""A table's password: what a host keeps of it, and how both ends prove that they know it.

The proof is SPAKE2, tied to the host's key. Whoever takes part without the password, as a guest or
as a false host, tests one guess a connection and learns nothing to test further guesses against.
"""

import hashlib
import hmac
import secrets
import unicodedata
from typing import NamedTuple, Self

from dog_net.protocol.framing import BadMessage

_ROUNDS = 200_000
# Spelt alike in English and German.
_WORDS = """
    album alibi anorak aroma atlas avocado banjo bikini bingo bison bonus delta diesel domino
    dynamo echo espresso festival film finger flamingo forum gala gecko gold golf gorilla hamster
    hobby hotel jaguar judo karate kiwi koala lava mango marathon moment motor museum nest oregano
    panda papaya park pasta piano pilot pizza planet pony puma radio ring risotto safari salami
    sofa tango taxi tennis tiger zebra
""".split()  # noqa: SIM905


def spoken_password() -> str:
    """One of 23 million, which is plenty where wrong tries are slowed."""
    return "-".join([*(secrets.choice(_WORDS) for _ in range(3)), str(10 + secrets.randbelow(90))])


class PasswordHash(NamedTuple):
    """All that a host needs of a password. Making one takes a moment, on purpose."""

    salt: str
    key: str

    @classmethod
    def of(cls, password: str, salt: str | None = None) -> Self:
        salt = salt or secrets.token_hex(16)
        typed = unicodedata.normalize("NFC", password).encode(errors="surrogatepass")
        return cls(salt, hashlib.pbkdf2_hmac("sha256", typed, salt.encode(), _ROUNDS).hex())

    def matches(self, password: str) -> bool:
        return hmac.compare_digest(self.of(password, self.salt).key, self.key)


class Proofs(NamedTuple):
    """Both ends arrive at the same two only with the same password and the same host's key."""

    host: str
    guest: str


class Exchange:
    """One end's part in SPAKE2. Both of its steps block for some milliseconds."""

    def __init__(self, password: PasswordHash, host_key: str, *, as_host: bool) -> None:
        import spake2

        side = spake2.SPAKE2_B if as_host else spake2.SPAKE2_A
        self._side = side(bytes.fromhex(password.key), idA=b"dog-tui", idB=host_key.encode())
        self.share: str = self._side.start().hex()

    def finish(self, their_share: str) -> Proofs:
        try:
            secret = self._side.finish(bytes.fromhex(their_share))
        except Exception as error:  # The library has no common class for a share that is no point.
            raise BadMessage("the share is not one of SPAKE2") from error
        return Proofs(*(hmac.new(secret, end, "sha256").hexdigest() for end in (b"host", b"guest")))

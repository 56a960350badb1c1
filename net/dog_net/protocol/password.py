"""Password hashes, and proofs that show knowledge of a password without sending it."""

import hashlib
import hmac
import secrets
import unicodedata
from typing import NamedTuple, Self

_ROUNDS = 200_000


class PasswordHash(NamedTuple):
    """All that a host keeps of a password. Making one takes a moment, on purpose."""

    salt: str
    key: str

    @classmethod
    def of(cls, password: str, salt: str | None = None) -> Self:
        salt = salt or secrets.token_hex(16)
        typed = unicodedata.normalize("NFC", password).encode(errors="surrogatepass")
        return cls(salt, hashlib.pbkdf2_hmac("sha256", typed, salt.encode(), _ROUNDS).hex())

    def proof(self, challenge: str) -> str:
        return hmac.new(bytes.fromhex(self.key), challenge.encode(), "sha256").hexdigest()

    def is_proved(self, challenge: str, proof: str) -> bool:
        return hmac.compare_digest(self.proof(challenge), proof)

    def matches(self, password: str) -> bool:
        return hmac.compare_digest(self.of(password, self.salt).key, self.key)

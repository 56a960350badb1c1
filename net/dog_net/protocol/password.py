"""Password hashes, and proofs that show knowledge of a password without sending it."""

import hashlib
import hmac
import secrets
import unicodedata
from typing import NamedTuple, Self

_ROUNDS = 200_000
# A host that can encrypt begins its challenges with this, and a guest that can encrypt never
# answers such a one in the clear. Whoever strips the offer of TLS cannot also remove the mark,
# or the proof would be wrong. TLS 1.3 guards against a downgrade in the same way.
TLS_MARK = b"dog-tls1".hex()


def new_challenge() -> str:
    return TLS_MARK + secrets.token_hex(16)


class PasswordHash(NamedTuple):
    """All that a host keeps of a password. Making one takes a moment, on purpose."""

    salt: str
    key: str

    @classmethod
    def of(cls, password: str, salt: str | None = None) -> Self:
        salt = salt or secrets.token_hex(16)
        typed = unicodedata.normalize("NFC", password).encode(errors="surrogatepass")
        return cls(salt, hashlib.pbkdf2_hmac("sha256", typed, salt.encode(), _ROUNDS).hex())

    def proof(self, challenge: str, tls_key: str | None = None) -> str:
        """Within TLS it holds only for the host's key, so that a false host cannot pass it on.

        A challenge is hex digits, so no host can ask in the clear for the proof of another's key.
        """
        message = challenge if tls_key is None else f"tls:{tls_key}:{challenge}"
        return hmac.new(bytes.fromhex(self.key), message.encode(), "sha256").hexdigest()

    def is_proved(self, challenge: str, proof: str, tls_key: str | None = None) -> bool:
        return hmac.compare_digest(self.proof(challenge, tls_key), proof)

    def matches(self, password: str) -> bool:
        return hmac.compare_digest(self.of(password, self.salt).key, self.key)

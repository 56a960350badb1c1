"""The secret in a table's link, and the certificate that this computer shows to browsers."""

import secrets
import ssl
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from dog_net.protocol.tls import Certificate
from dog_net.storage.files import write_atomically

# Nothing that looks like something else, as the link may have to be typed. Twelve make 59 bits.
_LETTERS, _SECRET_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12
_RENEW_WITHIN = timedelta(days=30)


def new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))


def server_context(path: Path) -> ssl.SSLContext:
    """With the certificate kept there, since a new one cuts open pages off and warns again.

    One that is damaged or about to expire is replaced. One that cannot be written serves all the
    same. Raises `OSError` if `ssl` cannot be given it.
    """
    with suppress(OSError, ValueError):
        kept = Certificate(path.read_text("ascii"))
        if kept.time_left > _RENEW_WITHIN:
            return kept.server_context()
    certificate = Certificate.generate(for_browsers=True)
    with suppress(OSError):
        write_atomically(path, certificate.pem.encode())
    return certificate.server_context()

"""What a host shows and what it asks for: its certificate, and the hash of its password."""

import asyncio
import ssl
from typing import NamedTuple

from msgspec.structs import replace

from dog_net.host.listener import Listener
from dog_net.protocol.listen import ListenError, ListenOptions, ListenProblem
from dog_net.protocol.password import PasswordHash
from dog_net.protocol.tls import Certificate
from dog_net.table.save_format import Hosted


class TlsIdentity(NamedTuple):
    context: ssl.SSLContext
    key: str
    lineage: tuple[str, ...]


def password_hash_of(hosted: Hosted) -> PasswordHash | None:
    return PasswordHash(hosted.salt, hosted.key) if hosted.salt and hosted.key else None


async def with_credentials(
    hosted: Hosted, password: str | None, listen: ListenOptions | None
) -> Hosted:
    """With the hash of a new password, and a certificate if one is needed and there is none."""
    if password:
        salt, key = await asyncio.to_thread(PasswordHash.of, password)
        hosted = replace(hosted, salt=salt, key=key)
    if listen and not hosted.certificate:
        hosted = replace(hosted, certificate=(await asyncio.to_thread(Certificate.generate)).pem)
    return hosted


def tls_identity(hosted: Hosted, listener: Listener) -> TlsIdentity:
    """A table that cannot encrypt does not open, so this closes the listener if it fails."""
    certificate = Certificate(hosted.certificate or "")
    try:
        return TlsIdentity(certificate.server_context(), certificate.key, hosted.lineage)
    except (ssl.SSLError, ValueError) as error:
        listener.close()
        raise ValueError("the certificate is damaged") from error
    except OSError as error:
        listener.close()
        raise ListenError(ListenProblem.NO_CERTIFICATE, listener.bound) from error

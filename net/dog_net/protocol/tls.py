"""TLS 1.3 with self-signed certificates. A guest knows a table by its certificate's hash alone.

The handshake proves that the host holds the certificate's private key. Whether that key is the
right one is for the client to decide, before it sends anything.
"""

import contextlib
import functools
import hashlib
import os
import ssl
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

_CERTIFICATE_BEGINS = "-----BEGIN CERTIFICATE-----"
_LONGEST_FOR_BROWSERS = timedelta(days=820)  # Apple refuses more than 825.


@dataclass(frozen=True)
class Certificate:
    pem: str = field(repr=False)  # The private key, and then the certificate.

    @classmethod
    def generate(cls, *, for_browsers: bool = False) -> Self:
        """Blocks for a moment, mostly to import cryptography."""
        from cryptography import x509
        from cryptography.hazmat.primitives import hashes, serialization
        from cryptography.hazmat.primitives.asymmetric import ec

        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "dog-tui")])
        start, end = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
        if for_browsers:
            start = datetime.now(UTC) - timedelta(days=2)  # A phone's clock may be behind.
            end = start + _LONGEST_FOR_BROWSERS
        builder = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=start,
            not_valid_after=end,
        )
        if for_browsers:  # Apple asks for both.
            names = x509.SubjectAlternativeName([x509.DNSName("dog-tui.invalid")])
            usage = x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH])
            builder = builder.add_extension(names, False).add_extension(usage, False)
        certificate = builder.sign(key, hashes.SHA256())
        pem = serialization.Encoding.PEM
        private = key.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        return cls((private + certificate.public_bytes(pem)).decode())

    @functools.cached_property
    def key(self) -> str:
        """What guests know the host by. Raises `ValueError` for a damaged certificate."""
        public = self.pem[self.pem.index(_CERTIFICATE_BEGINS) :]
        return key_of(ssl.PEM_cert_to_DER_cert(public))

    @property
    def time_left(self) -> timedelta:
        """Raises `ValueError` for a damaged certificate."""
        from cryptography import x509

        certificate = x509.load_pem_x509_certificate(self.pem.encode())
        return certificate.not_valid_after_utc - datetime.now(UTC)

    def server_context(self) -> ssl.SSLContext:
        """Raises `OSError`, and for a damaged certificate its subclass `ssl.SSLError`."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.num_tickets = 0
        with _as_file(self.pem.encode()) as path:
            context.load_cert_chain(path, password=b"")  # Without one, OpenSSL may prompt.
        return context


def key_of(certificate: bytes) -> str:
    return hashlib.sha256(certificate).hexdigest()


@functools.cache
def client_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


@contextlib.contextmanager
def _as_file(data: bytes) -> Iterator[Path]:
    """`ssl` reads keys only from files. On Linux one in memory will do, also on a full disk."""
    if sys.platform == "linux" and hasattr(os, "memfd_create") and Path("/proc/self/fd").is_dir():
        with os.fdopen(os.memfd_create("certificate"), "wb", buffering=0) as file:
            file.write(data)
            yield Path(f"/proc/self/fd/{file.fileno()}")
    else:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "certificate.pem")
            path.write_bytes(data)
            yield path

"""Seat tokens. A host keeps only their digests, so that a save gives nobody a seat."""

import hashlib


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()

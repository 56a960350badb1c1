"""Skipping a test for want of a tool."""

import os
import shutil
from typing import NoReturn

import pytest


def missing(what: str) -> NoReturn:
    """CI has everything, so that there a skip would hide a failure."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


def require_program(name: str) -> str:
    return shutil.which(name) or missing(name)

"""What tests need from outside the repository."""

import os
from pathlib import Path

import pytest


def missing(reason):
    """Skip the test, except in CI, where a skip would hide a broken set-up."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def real_data(relative=""):
    folder = os.environ.get("ODDWATCH_TEST_DATA")
    if not folder or not (Path(folder) / relative).exists():
        missing(f"Set ODDWATCH_TEST_DATA to the folder of real video that holds '{relative}'.")
    return Path(folder).resolve() / relative

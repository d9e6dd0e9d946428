"""Fixtures for the tests that run the real program."""

import functools
import os

import pytest
from mounts import Mounts
from projects import PROGRAM, USUAL_PACKAGES, Tiny, run

# As scripts/run does, so that megabuild finds rattler-build and sccache.
os.environ["PATH"] = f"{os.environ['MEGABUILD_TOOLCHAIN']}/for-megabuild:{os.environ['PATH']}"


@pytest.fixture(scope="session")
def build_folder():
    return PROGRAM.parent


@pytest.fixture(scope="session")
def megabuild():
    """Run megabuild, check its exit status and return the finished process."""
    return functools.partial(run, PROGRAM)


@pytest.fixture
def tiny(tmp_path):
    return Tiny(tmp_path)


@pytest.fixture
def mounts():
    with Mounts() as namespace:
        yield namespace


@pytest.fixture
def usual_packages():
    """Spares the downloads. The compilers then take about 1 GB of a test's volume."""
    return {**os.environ, "RATTLER_CACHE_DIR": USUAL_PACKAGES}

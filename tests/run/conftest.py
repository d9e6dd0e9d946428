import os
import shutil

import pytest
from projects import Tiny, run


@pytest.fixture(scope="session")
def first_build(tmp_path_factory):
    """A finished build of the tiny project, with the user's sccache settings set elsewhere."""
    project = Tiny(tmp_path_factory.mktemp("first"))
    project.users_sccache = tmp_path_factory.mktemp("users")
    own = {
        "SCCACHE_DIR": str(project.users_sccache),
        "SCCACHE_SERVER_UDS": str(project.users_sccache / "socket"),
    }
    project.report = project.build(env={**os.environ, **own})
    project.drop_spares()
    project.copy = tmp_path_factory.mktemp("copy") / "first"
    run("cp", "-a", project.folder, project.copy)
    return project


@pytest.fixture
def built(first_build):
    """That build as it ended, at the same path."""
    yield first_build
    shutil.rmtree(first_build.folder)
    run("cp", "-a", first_build.copy, first_build.folder)

"""megabuild's own conda recipe."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from projects import PROGRAM, ROOT, install, run, tool


@pytest.mark.parametrize("platform", ["linux-64", "linux-aarch64", "osx-arm64", "win-64"])
def test_it_gives_one_package_of_this_version_with_the_pinned_libraries(tmp_path, platform):
    options = (
        "--recipe",
        ROOT / "conda-recipe",
        "--target-platform",
        platform,
        "--output-dir",
        tmp_path,
    )
    [output] = json.loads(run(tool("rattler-build"), "build", "--render-only", *options).stdout)
    assert output["recipe"]["package"]["version"] == run(PROGRAM, "--version").stdout.split()[1]
    pins = (ROOT / "scripts" / "environments" / "build.txt").read_text().split()
    assert {
        spec.removesuffix(".*").replace(" ", "=")
        for spec in output["recipe"]["requirements"]["host"]
    } - set(pins) == {"libabseil"}  # RE2 chooses its version.


@pytest.mark.slow
def test_built_from_a_git_url_and_installed_it_serves_a_user_who_is_not_root(tmp_path):
    run("git", "clone", ROOT.as_uri(), tmp_path / "clone")
    options = (
        "--recipe",
        tmp_path / "clone" / "conda-recipe",
        "--output-dir",
        tmp_path / "channel",
    )
    run(tool("rattler-build"), "build", *options, "--log-style=plain")
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        prefix = install(home / "tools", [tmp_path / "channel"], "megabuild")
        shutil.copytree(ROOT / "recipes" / "minitorch" / "source", home / "project")
        variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("MEGABUILD", "XDG"))
        }
        user = {
            "cwd": home / "project",
            "env": variables | {"HOME": folder, "PATH": f"{prefix}/bin:/usr/bin:/bin"},
        }
        if os.geteuid() == 0:
            run("chown", "nobody", home)
            run("chown", "-R", "nobody", home / "project")
            user["user"] = "nobody"
        assert run("megabuild", "--version", **user).stdout == run(PROGRAM, "--version").stdout
        for arguments in (
            ["init"],
            ["rerender"],
            ["build", "--only=cuda=none", "--only=python=3.13"],
        ):
            run("megabuild", *arguments, **user)
        assert len(list(home.glob("project/output/linux-64/*.conda"))) == 2

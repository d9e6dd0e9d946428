"""A build replaces only what it recorded making, and publishes no secret."""

import os
import re
import shutil

import pytest
from folders import contents, write
from packages import places_of
from plain import PASSWORD, TOKEN, Plain, commit, guarded, with_secrets
from projects import PROGRAM, ROOT, Tiny, add_package, install, run

LISTING = """
    package: {name: one, version: "1"}
    source: {path: ../source}
    build:
      script: find . -path './share/*' -type f | sort >$PREFIX/result
"""


@pytest.fixture
def project(tmp_path):
    return Plain(tmp_path, LISTING, {"source/share/table.txt": "data"})


@pytest.mark.parametrize("name", ["report.html", "report.json"])
def test_a_folder_with_the_user_s_own_report_is_refused(project, name):
    write(project.output, {name: "mine"})
    assert "did not make this one" in run(*project.command(), status=2).stderr
    assert contents(project.output) == {name: b"mine"}


def test_a_file_that_is_in_the_way_later_is_kept(project):
    mine = {".gitignore": "mine", "logs/notes.log": "mine", "logs/megabuild.log": "mine"}
    write(project.output, mine | {"noarch/repodata.json.zst": "mine"})
    project.build()
    write(project.output, {"report.html": "mine"})
    assert "report.html is not as megabuild recorded it" in project.build().messages
    assert sorted(path for path, text in contents(project.output).items() if text == b"mine") == [
        ".gitignore",
        ".megabuild/replaced/logs/megabuild.log",
        ".megabuild/replaced/noarch/repodata.json.zst",
        ".megabuild/replaced/report.html",
        "logs/notes.log",
    ]


def test_an_output_folder_in_the_source_hides_only_its_own_files(project):
    inside = project.feedstock / "source/share"
    project.build(f"--output-dir={inside}")
    assert project.reasons(f"--output-dir={inside}") == {}
    project.build()
    assert project.file("result", inside) == project.file("result") == "./share/table.txt"


def test_others_may_read_a_package_if_they_may_read_its_index(project):
    project.build()
    assert {path.stat().st_mode for path in project.output.glob("*/*.conda")} == {
        (project.output / "noarch" / "repodata.json").stat().st_mode
    }


def test_git_takes_nothing_of_an_output_folder(project):
    git = commit(project.feedstock, {})
    project.build(f"--output-dir={project.feedstock / 'output'}")
    assert run(*git, "status", "--porcelain", "--untracked-files=all").stdout == ""


def test_sccache_evicts_nothing_from_a_folder_that_only_looks_like_a_cache(tmp_path):
    tiny = Tiny(tmp_path)
    tiny.change(matrix=None, bindings=None)
    write(tmp_path / "cache", {"a/b/thesis": "text" * 10_000})
    small = os.environ | {"SCCACHE_CACHE_SIZE": "20K"}
    assert tiny.build("--stage=core", env=small)["core"]["cache_misses"] == 3
    run(PROGRAM, "clean", tiny.feedstock, "--all")
    assert list(contents(tmp_path / "cache")) == ["a/b/thesis"]


def test_a_handover_replaces_only_an_earlier_one(project):
    handed = project.folder / "handed"
    for _ in range(2):
        project.build(f"--hand-over={handed}")
    write(handed, {"records.json": "mine"})
    assert "folder of its own" in run(*project.command(f"--hand-over={handed}"), status=2).stderr
    assert (handed / "records.json").read_text() == "mine"


def test_the_channel_s_printed_address_installs_though_its_path_has_a_space(project):
    own_cache = os.environ | {"XDG_CACHE_HOME": str(project.folder / "user")}
    address = re.search("Channel: (.*)", run(*project.command(), env=own_cache).stdout)[1]
    prefix = install(project.folder / "installed", [], f"--channel={address}", "one")
    assert (prefix / "result").exists()


META_YAML = """
package: {name: one, version: "1"}
build:
  script: cp $PREFIX/share/private $PREFIX/result
requirements:
  host:
    - private
test:
  requires:
    - private
  commands:
    - test -f $PREFIX/share/private
"""
RECIPE_YAML = """
package: {name: one, version: "1"}
build:
  script: cp $PREFIX/share/private $PREFIX/result
requirements:
  host: [private]
tests:
  - script: test -f $PREFIX/share/private
    requirements: {run: [private]}
"""


@pytest.mark.parametrize("is_meta", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_channel_s_secrets_reach_its_server_and_nothing_else(tmp_path, is_meta):
    project = Plain(tmp_path, RECIPE_YAML)
    if is_meta:
        (project.feedstock / "recipe/recipe.yaml").unlink()
        write(project.feedstock, {"conda-forge.yml": "{}\n", "recipe/meta.yaml": META_YAML})
    # The content is new each time, so no cache has the package.
    add_package(tmp_path / "served/own", "private", "1", {"share/private": str(tmp_path)})
    with guarded(tmp_path / "served") as address:
        project.channels = [with_secrets(address, "own")]
        shown = run(*project.command("--verbose", f"--hand-over={project.output / 'handed'}"))
        assert project.reasons() == {}
    assert project.file("result") == str(tmp_path)
    for secret in (TOKEN, PASSWORD):
        assert secret not in shown.stdout + shown.stderr
        assert places_of(secret, project.output) == []


def test_the_raw_log_of_a_stage_with_secrets_is_private_and_goes_when_it_fails(tmp_path):
    script = f"stat -c %a $(find {tmp_path}/b -name output.log) > {tmp_path}/mode; exit 1"
    project = Plain(
        tmp_path, RECIPE_YAML.replace("cp $PREFIX/share/private $PREFIX/result", script)
    )
    add_package(tmp_path / "served/own", "private", "2", {"share/private": str(tmp_path)})
    with guarded(tmp_path / "served") as address:
        project.channels = [with_secrets(address, "own")]
        project.build(status=1)
    assert (tmp_path / "mode").read_text() == "600\n"
    assert list((tmp_path / "b").rglob("output.log")) == []


def test_a_tree_is_handed_over_without_its_checkout_s_credentials(tmp_path):
    recipe = """
        recipe: {name: staged, version: "1"}
        outputs:
          - staging: {name: tree}
            source: {path: ../source}
            build: {script: touch $PREFIX/made}
          - package: {name: first}
            inherit: tree
          - package: {name: slow}
            requirements: {host: [first]}
            build: {script: sleep 3000}
    """
    project = Plain(tmp_path, recipe)
    git = commit(project.feedstock / "source", {"a": ""})
    run(*git, "config", "http.extraheader", f"AUTHORIZATION: basic {TOKEN}")
    run(*git, "remote", "add", "origin", f"https://me:{PASSWORD}@example.org/x.git")
    project.build("--stage=build", "--time-budget=1s", status=75)
    while "first" in project.reasons():
        project.build("--stage=build", "--time-budget=5s", status=75)
    project.build("--time-budget=1s", f"--hand-over={tmp_path / 'handed'}", status=75)
    assert len(places_of("https://example.org/x.git", tmp_path / "handed")) == 1
    assert places_of(TOKEN, tmp_path / "handed") == places_of(PASSWORD, tmp_path / "handed") == []


def test_a_source_with_a_secret_is_refused_without_repeating_it(tmp_path):
    source = """{git: 'http://me:${{ env.get("WORD", default="") }}@127.0.0.1:1/x.git'}"""
    project = Plain(tmp_path, LISTING.replace("{path: ../source}", source))
    message = run(*project.command(), env=os.environ | {"WORD": PASSWORD}, status=2).stderr
    assert "password or token" in message and PASSWORD not in message


RELEASED = ROOT / "tests/run/released"


@pytest.fixture
def released(tmp_path):
    """The feedstock of which release 0.1.0 wrote an output folder and a handover."""
    return Plain(tmp_path, (RELEASED / "recipe.yaml").read_text())


def test_an_output_folder_of_the_first_release_opens(released):
    shutil.copytree(RELEASED / "channel", released.output)
    write(released.output, {".condapackageignore": "*\n"})
    before = released.index()
    assert "an earlier megabuild built it" in released.reasons()["low"]

    released.replace("recipe/recipe.yaml", 'version: "1"', 'version: "2"')
    released.build()
    assert before.items() < released.index().items()

    released.replace("recipe/recipe.yaml", 'version: "2"', 'version: "1"')
    released.build()
    assert len(released.index()) == 4
    assert not (released.output / ".megabuild/replaced").exists()
    assert "*\n" not in (released.output / ".condapackageignore").read_text()


def test_a_handover_of_the_first_release_opens(released):
    report = released.build("--stage=test", f"--take-over={RELEASED / 'handover'}")
    assert report.whole["outcome"] == "passed" and len(released.index()) == 2


def test_the_first_release_s_ignore_file_in_a_source_is_named(project):
    inside = project.feedstock / "source/share"
    shutil.copytree(RELEASED / "channel", inside, dirs_exist_ok=True)
    write(inside, {".condapackageignore": "*\n"})
    assert "which hides table.txt" in run(*project.command(), status=1).stderr

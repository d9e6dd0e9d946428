"""Whatever a stage receives makes it stale when it changes, and nothing else does."""

import os
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from folders import write
from plain import Plain, commit
from projects import PROGRAM, Tiny, add_package, run, tool, wait_until
from servers import serving


def one_output(folder, script, source="{path: ../source}", more="", files=None):
    recipe = f'package: {{name: one, version: "1"}}\nsource: {source}\n{more}\n'
    recipe += f"build:\n  script:\n    - ({script}) >$PREFIX/result\n"
    return Plain(folder, recipe, {"source/a": "first"} | (files or {}))


def result(project, *arguments, **variables):
    project.build(*arguments, env=os.environ | variables)
    return project.file("result")


@pytest.mark.parametrize("reference", ["", ", branch: main", ", tag: latest"])
def test_a_git_reference_that_moved_gives_the_new_commit(tmp_path, reference):
    upstream = tmp_path / "upstream"
    project = one_output(tmp_path, "cat mark", f'{{git: "file://{upstream}"{reference}}}')
    for mark in ("first", "second"):
        run(*commit(upstream, {"mark": mark}), "tag", "--force", "latest")
        assert result(project) == mark
    assert project.reasons() == {}


def test_a_remote_repository_counts_only_tags_that_lead_to_the_commit(tmp_path):
    upstream = tmp_path / "upstream"
    git = commit(upstream, {"mark": "first"})
    commit(upstream, {"mark": "second"})
    run(*git, "branch", "stable")
    commit(upstream, {"mark": "third"})
    run(*git, "update-server-info")
    with serving(partial(SimpleHTTPRequestHandler, directory=upstream)) as address:
        project = one_output(tmp_path, "cat mark", f'{{git: "{address}/.git", branch: stable}}')
        own_cache = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "user")}
        project.build(env=own_cache)
        for tag, place, state in (("later", "main", "up to date"), ("v1", "stable~", "done")):
            run(*git, "tag", tag, place)
            run(*git, "update-server-info")
            assert project.build(env=own_cache)["build"]["state"] == state


def test_a_new_tag_counts_and_git_s_housekeeping_does_not(tmp_path):
    project = one_output(tmp_path, "git describe --tags")
    git = commit(project.feedstock / "source", {})
    run(*git, "tag", "v1")
    commit(project.feedstock / "source", {})
    assert result(project).startswith("v1-1-")
    for command in (["status"], ["gc"], ["branch", "other"]):
        run(*git, *command)
    assert project.reasons() == {}
    run(*git, "tag", "v2")
    assert result(project) == "v2"


def test_an_outer_ignore_file_does_not_reach_into_a_checkout_within(tmp_path):
    project = one_output(tmp_path, "cat dep/build/config")
    commit(project.feedstock / "source", {".gitignore": "build/\n"})
    commit(project.feedstock / "source/dep", {"build/config": "first"})
    result(project)
    write(project.feedstock, {"source/build/object": "ignored"})
    assert project.reasons() == {}
    write(project.feedstock, {"source/dep/build/config": "second"})
    assert result(project) == "second"


@pytest.mark.parametrize(
    ("script", "more"),
    [
        ("""echo ${{ env.get("MODE", default="none") }}""", ""),
        ("""echo ${{ env.get ( 'MODE', default="none") }}""", ""),
        ("echo ${{ mode }}", """context: {mode: '${{ env.get("MODE", default="none") }}'}"""),
    ],
)
def test_a_variable_that_the_recipe_reads_counts(tmp_path, script, more):
    project = one_output(tmp_path, script, more=more)
    assert [result(project, MODE=mode) for mode in ("debug", "release")] == ["debug", "release"]
    unread = os.environ | {"MODE": "release", "OTHER": "1"}
    assert project.build(env=unread).names("done") == []


def test_a_file_beside_the_recipe_counts_if_a_script_reaches_it(tmp_path):
    files = {"recipe/helper.sh": 'cat "$RECIPE_DIR/../my notes.txt"', "my notes.txt": "first"}
    project = one_output(tmp_path, 'bash "$RECIPE_DIR/helper.sh"', files=files)
    result(project)
    write(project.feedstock, {"README.md": "not read"})
    assert project.reasons() == {}
    write(project.feedstock, {"my notes.txt": "second"})
    assert result(project) == "second"


@pytest.mark.parametrize(
    "script",
    [
        'cat "$(dirname "${RECIPE_DIR}")/data/v"',
        'cat "${RECIPE_DIR%/*}"/data/v',
        'cd "$RECIPE_DIR"; cat ../data/*',
        'top=$RECIPE_DIR/..; cat "$top/data/v"',
        f'{sys.executable} "$RECIPE_DIR/helper.py"',
    ],
)
def test_each_way_up_from_the_recipe_is_followed(tmp_path, script):
    helper = 'import pathlib; print((pathlib.Path(__file__).parents[1] / "data/v").read_text())'
    files = {"data/v": "1"} | ({"recipe/helper.py": helper} if "helper" in script else {})
    project = one_output(tmp_path, script, files=files)
    commit(project.feedstock, {".gitignore": "data/\n"})
    result(project)
    write(project.feedstock, {"data/v": "2"})
    assert result(project) == "2"


def test_a_script_that_only_mentions_two_dots_does_not_read_the_whole_feedstock(tmp_path):
    project = one_output(tmp_path, "echo cmake -DMODULES=$RECIPE_DIR ..")
    result(project)
    write(project.feedstock, {"build.log": "new"})
    assert project.reasons() == {}


def test_the_feedstock_s_files_in_a_source_count_once_the_build_names_them(tmp_path):
    for script, reasons in (("cat source/a", 0), ("cat .ci_support/note", 1)):
        project = one_output(
            tmp_path / str(reasons), script, "{path: ..}", files={".ci_support/note": "1"}
        )
        result(project)
        write(project.feedstock, {".ci_support/note": "2"})
        assert len(project.reasons()) == reasons


def test_merged_environments_are_solved_again_as_one(tmp_path):
    project = one_output(tmp_path, "true", more="requirements: {build: [tool], host: [offset]}")
    project.replace("recipe/recipe.yaml", "build:\n", "build:\n  merge_build_and_host_envs: true\n")
    add_package(project.base, "tool", "1", {"share/tool": "1"})
    project.build()
    assert project.reasons() == {}
    add_package(project.base, "tool", "2", {"share/tool": "2"})
    assert "tool 1 is now 2" in project.reasons()["build"]


def test_a_dependency_of_a_spec_s_tool_counts(tmp_path):
    tiny = Tiny(tmp_path)
    add_package(tiny.channels[0], "tool", "1", {"share/tool": ""}, depends=["helper"])
    add_package(tiny.channels[0], "helper", "1", {"share/helper": "1"})
    tiny.change(matrix=None, bindings=None, requirements={"build": ["tool"]})
    tiny.build("--no-test")
    add_package(tiny.channels[0], "helper", "2", {"share/helper": "2"})
    assert tiny.reasons() == {"core": "a dependency changed: helper 1 is now 2"}


def test_a_new_dependency_of_a_hand_written_recipe_counts(tmp_path):
    project = one_output(
        tmp_path, "cat $PREFIX/share/offset", more="requirements: {host: [offset]}"
    )
    assert result(project) == "1"
    add_package(project.base, "offset", "2", {"share/offset": "2"})
    assert result(project, "--no-refresh") == "1"
    assert result(project) == "2"


def test_an_edit_during_a_build_is_not_taken_for_built(tmp_path):
    waiting, go_on = tmp_path / "waiting", tmp_path / "go-on"
    script = f"touch {waiting}; until test -e {go_on}; do sleep 0.1; done; cat a"
    project = one_output(tmp_path, script)
    with subprocess.Popen(project.command(), stdout=subprocess.DEVNULL) as process:
        wait_until(lambda: waiting.exists() or process.poll() is not None)
        write(project.feedstock, {"source/a": "second"})
        go_on.touch()
    assert result(project) == "second"


def test_an_edit_between_the_listing_and_the_first_stage_is_not_taken_for_built(built, tmp_path):
    mark, seen = built.feedstock / "source" / "mark", tmp_path / "seen"
    write(mark.parent, {"mark": "listed", "mark.swp": ""})
    built.change(core={"after": [f"cp $SRC_DIR/mark {seen}"]})
    run(PROGRAM, "generate", built.feedstock)
    # The compiler cache starts between the two.
    script = f"""#!/bin/sh
test "$1" = --version || grep -q later '{mark}' || printf later > '{mark}'
test "$1" = --version || rm -f '{mark}.swp'
exec '{tool("sccache")}' "$@"
"""
    write(tmp_path, {"bin/sccache": script})
    (tmp_path / "bin/sccache").chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}
    done = run(*built.command("--stage=core", "--no-refresh"), env=env)
    assert "changed while it ran" in done.stdout + done.stderr

    mark.write_text("listed")
    assert built.build("--stage=core", "--no-refresh").names("done") == ["core"]
    assert seen.read_text() == "listed"


def test_a_package_that_was_never_tested_is_not_taken_for_passed(tmp_path):
    project = one_output(tmp_path, "cat a", more=f"tests: [script: test -e {tmp_path}/mended]")
    project.build("--no-test")
    assert len(project.index()) == 1
    project.build("--no-test", "--stage=verify")
    assert project.build(status=1).names("failed") == ["test build"]
    assert project.index() == {}
    (tmp_path / "mended").touch()
    assert project.build().names("done") == ["test build"]
    assert len(project.index()) == 1


def test_a_spec_builds_a_relative_git_source_at_its_newest_commit(tmp_path):
    tiny = Tiny(tmp_path)
    (tiny.feedstock / "source").rename(tiny.feedstock / "upstream")
    after = [f"cp $SRC_DIR/mark {tmp_path}/seen; echo $PKG_VERSION >>{tmp_path}/seen"]
    source = {"path": None, "git": "upstream", "branch": "main"}
    tiny.change(source=source, matrix=None, bindings=None, core={"after": after})
    for mark in ("first", "second"):
        commit(tiny.feedstock / "upstream", {"mark": mark + " "})
        tiny.build("--stage=core", "--no-refresh")
        assert (tmp_path / "seen").read_text() == f"{mark} 1.0\n"


def test_files_that_no_package_claims_are_listed_unless_left_out(tmp_path):
    tiny = Tiny(tmp_path)
    with (tiny.feedstock / "source/CMakeLists.txt").open("a") as file:
        file.write("install(FILES base.c CMakeLists.txt DESTINATION share COMPONENT core)\n")
    tiny.change(matrix=None, bindings=None, core={"files": ["lib", "!share/base.c"]})
    for _ in ("built", "up to date"):
        report = tiny.build("--no-refresh", "--no-test")
        assert report.whole["unclaimed_files"] == {"linux-64": ["share/CMakeLists.txt"]}
        assert "no package holds:\n  share/CMakeLists.txt" in report.messages
        assert "share/CMakeLists.txt" in (tiny.output / "report.html").read_text()

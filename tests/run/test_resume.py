"""What a second run does, and does not do."""

import json
import os
import shutil

import pytest
from folders import write
from projects import add_package, run

CORE, OLDER, NEWER = "core", "bindings 3.12", "bindings 3.13"
ONE_PYTHON = "--only=python=3.12"


def test_each_python_installs_its_package_and_computes(built):
    for minor in (12, 13):
        assert built.facts(f"3.{minor}") == {
            "answer": 42,
            "flavor": "plain",
            "bindings_offset": 2,
            "python_minor": minor,
        }


def test_the_core_compiles_once_and_needs_no_python(built):
    counts = {
        name: (stage["compiles"], stage["cache_misses"], stage["core_compiles"])
        for name, stage in built.report.items()
        if stage["kind"] != "test"
    }
    assert counts == {CORE: (3, 3, 0), OLDER: (1, 1, 0), NEWER: (1, 1, 0)}
    core, *bindings = sorted(built.index().values(), key=lambda entry: entry["name"])
    assert not [spec for spec in core["depends"] if "python" in spec]
    for entry in bindings:
        assert f"libtiny ==1.0 {core['build']}" in entry["depends"]


def test_the_report_and_the_logs_are_kept(built):
    assert json.loads((built.output / "report.json").read_text()) == built.report.whole
    assert (built.report.whole["format_version"], built.report.whole["outcome"]) == (1, "passed")
    core = built.report[CORE]
    assert core["seconds"] > 0 and core["peak_memory_bytes"] > 0 and core["peak_disk_bytes"] > 0
    assert "Building C object" in (built.output / "logs" / "linux-64_core.log").read_text()
    assert "\x1b" not in built.report.messages


def test_the_users_own_sccache_is_left_alone(built):
    assert list(built.users_sccache.iterdir()) == []
    assert any(path.is_file() for path in (built.folder / "cache").rglob("*"))


def test_nothing_runs_when_only_times_and_comments_changed(built):
    before = built.index()
    os.utime(built.feedstock / "source" / "base.c")
    built.replace("megabuild.yaml", "matrix:", "# The Pythons.\nmatrix:")
    assert built.build().names("up to date") == list(built.report)
    assert built.index() == before


@pytest.mark.parametrize(
    ("changes", "stages", "reason"),
    [
        ({"build": {"defines": {"FLAVOR": "rich"}}}, [CORE, OLDER, NEWER], "build settings"),
        ({"pins": {"c_compiler_version": "14"}}, [CORE, OLDER, NEWER], "variant"),
        ({"core": {"tests": [{"script": "exit 0"}]}}, [CORE], "tests"),
        ({"bindings": {"after": ["echo done"]}}, [OLDER, NEWER], "build settings"),
        (
            {"bindings": {"after": [{"if": 'python == "3.13"', "then": "echo done"}]}},
            [NEWER],
            "build settings",
        ),
        ({"matrix": {"python": ["3.13", "3.12", "3.11"]}}, ["bindings 3.11"], "not built yet"),
    ],
)
def test_a_change_to_the_spec_rebuilds_what_it_affects(built, changes, stages, reason):
    built.change(**changes)
    reasons = built.reasons("--no-refresh")
    assert list(reasons) == stages
    assert reason in reasons[stages[0]]


def test_a_new_script_beside_the_recipe_rebuilds_the_core(built):
    (built.feedstock / "recipe" / "prepare.sh").write_text("echo\n")
    assert "a file in recipe/" in built.reasons("--no-refresh")[CORE]


def test_a_damaged_package_is_built_again(built):
    (built.output / built.report[NEWER]["package"]).write_bytes(b"cut short")
    for selection in ([], ["--only=python=3.13"]):
        assert built.reasons(*selection) == {NEWER: "its package is gone or damaged"}


def test_a_lost_tree_only_matters_to_unfinished_bindings(built):
    shutil.rmtree(built.folder / "b")
    assert built.reasons("--no-refresh") == {}
    built.change(bindings={"after": ["echo done"]})
    assert built.reasons("--no-refresh")[CORE] == "its build tree is gone"


def test_the_engine_has_no_objects_to_copy_and_their_loss_is_seen(built):
    [stored] = built.folder.glob("b/*/trees/*")
    assert {path.relative_to(stored).parts[0] for path in stored.rglob("*.o")} == {"parked"}
    shutil.rmtree(stored / "parked")
    built.change(bindings={"after": ["echo done"]})
    assert built.reasons("--no-refresh")[CORE] == "its build tree is gone"


@pytest.mark.parametrize(
    "damage", [lambda text: text[: len(text) // 2], lambda text: "[]", lambda text: ""]
)
def test_a_damaged_journal_costs_a_rebuild(built, damage):
    journal = built.output / ".megabuild" / "journal.json"
    journal.write_text(damage(journal.read_text()))
    assert built.reasons() == dict.fromkeys([CORE, OLDER, NEWER], "the journal was damaged")


@pytest.mark.parametrize("name", [".megabuild/journal.json", "report.json"])
def test_a_newer_format_is_refused_and_kept(built, name):
    text = '{"format_version": 99}'
    (built.output / name).write_text(text)
    assert "newer megabuild" in run(*built.command(), status=2).stderr
    assert (built.output / name).read_text() == text


def test_an_edited_source_compiles_alone_and_leaves_nothing_stale(built):
    source = built.feedstock / "source" / "base.c"
    times = source.stat()
    built.replace("source/base.c", "40", "50")
    os.utime(source, ns=(times.st_atime_ns, times.st_mtime_ns))
    add_package(built.output, "foreign", "1", {"share/foreign": ""})

    report = built.build(ONE_PYTHON)

    assert "base.c" in report[CORE]["reason"]
    assert (
        report[CORE]["compiles"],
        report[CORE]["cache_hits"],
        report[CORE]["reused_objects"],
        report[OLDER]["cache_misses"],
    ) == (1, 0, 2, 0)
    assert built.facts("3.12")["answer"] == 52
    assert not [name for name in built.index() if "py313" in name]
    assert (built.output / "noarch" / "foreign-1-0.tar.bz2").exists()
    assert "foreign-1-0" in (built.output / "noarch" / "repodata.json").read_text()


def test_a_new_version_compiles_nothing_and_keeps_the_old_one(built):
    built.change(version="1.1")
    report = built.build(ONE_PYTHON)
    assert [
        (report[name]["cache_hits"], report[name]["cache_misses"]) for name in (CORE, OLDER)
    ] == [(0, 0), (1, 0)]
    assert (report[CORE]["compiles"], report[CORE]["reused_objects"]) == (0, 3)
    assert sorted(entry["version"] for entry in built.index().values()) == ["1.0"] * 3 + ["1.1"] * 2


def test_a_new_dependency_rebuilds_the_core(built):
    built.release_offset(3)
    assert "offset" in built.reasons()[CORE]


def test_later_bindings_get_the_dependencies_of_their_core(built):
    built.release_offset(3)
    # Another build can change the time of a dependency's file, through the package cache.
    built.change(
        matrix={"python": ["3.14t"]}, bindings={"after": ['touch "$PREFIX/include/offset.h"']}
    )
    assert built.build("--no-refresh").names("done") == ["bindings 3.14t", "test bindings 3.14t"]
    assert built.facts("3.14.*=*_cp314t") == {
        "answer": 42,
        "flavor": "plain",
        "bindings_offset": 2,
        "python_minor": 14,
    }


def test_one_failure_stops_nothing_else_and_the_next_run_does_the_rest(built):
    mended = built.folder / "mended"
    built.change(
        bindings={
            "before": [
                {
                    "if": 'python == "3.12"',
                    "then": f"test -e {mended} || {{ echo 'error: not yet'; exit 3; }}",
                }
            ],
            "tests": [{"if": 'python == "3.13"', "then": {"script": f"test -e {mended}"}}],
        }
    )

    report = built.build("--no-refresh", status=1)

    assert report.names("failed") == [OLDER, f"test {NEWER}"]
    assert (report.names("done"), report.names("blocked")) == ([NEWER], [f"test {OLDER}"])
    assert [entry["name"] for entry in built.index().values()] == ["libtiny"]
    for shown in (report[OLDER]["command"], "error: not yet", report[OLDER]["log"]):
        assert shown in report.messages

    mended.touch()
    report = built.build("--no-refresh")

    assert report.names("done") == [OLDER, f"test {OLDER}", f"test {NEWER}"]
    assert report[OLDER]["core_compiles"] == 0
    assert len(built.index()) == 3


def test_an_edit_behind_a_linked_folder_counts_and_a_core_that_needs_python_is_named(tiny):
    outside = tiny.folder / "outside"
    write(outside, {"note.h": "1"})
    (outside / "round").symlink_to(outside)
    (tiny.feedstock / "source" / "linked").symlink_to(outside)
    exports = {"info/run_exports.json": '{"weak": ["tool"]}', "share/tool": ""}
    add_package(tiny.channels[0], "tool", "1", exports, depends=["python"])
    tiny.change(requirements={"host": ["offset", "tool"]})
    only_core = ("--stage=core", "--no-refresh")
    assert "libtiny depends on tool, which needs Python" in tiny.build(*only_core).messages
    assert tiny.reasons(*only_core) == {}
    write(outside, {"note.h": "2"})
    assert "linked/note.h" in tiny.reasons(*only_core)[CORE]

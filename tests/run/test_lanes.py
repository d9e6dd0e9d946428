"""The bindings for several Pythons, built at once."""

import os

import pytest
import yaml
from projects import PROGRAM, Report, run

FIRST, SECOND, THIRD = (f"bindings 3.{minor}" for minor in (11, 12, 13))


@pytest.fixture
def three(tiny):
    tiny.change(matrix={"python": ["3.11", "3.12", "3.13"]})
    return tiny


def meet(project, then="true"):
    """Make the last two Pythons wait for each other, so that they cannot end by taking turns."""
    marks = project.folder / "marks"
    marks.mkdir()
    wait = f"until test -e {marks}/3.12 -a -e {marks}/3.13; do sleep 0.1; done"
    script = f"pwd > {marks}/$PY_VER; test $PY_VER = 3.11 || timeout 300 sh -c '{wait}'"
    project.change(bindings={"before": [script], "after": [then]})
    return marks


def overlap(left, right):
    first, second = sorted((left, right), key=lambda stage: stage["start_seconds"])
    return second["start_seconds"] + 0.02 < first["start_seconds"] + first["seconds"]


@pytest.mark.parametrize("is_root", [True, False], ids=["mount", "user-and-mount"])
def test_later_pythons_build_at_once_at_the_same_paths(three, mounts, is_root):
    marks = meet(three)
    # Without this right, even root needs a user namespace to mount.
    limited = [] if is_root or os.geteuid() else ["setpriv", "--bounding-set=-sys_admin"]

    report = Report(run(*limited, *three.command("--json", "--jobs=3", "--need=1GB")))

    assert not overlap(report[FIRST], report[SECOND]) and overlap(report[SECOND], report[THIRD])
    assert len({mark.read_text() for mark in marks.iterdir()}) == 1
    for name in (FIRST, SECOND, THIRD):
        assert (report[name]["cache_misses"], report[name]["core_compiles"]) == (1, 0)
    assert not list(three.folder.glob("b/*/lanes"))
    if is_root:
        assert [three.facts(f"3.{minor}")["python_minor"] for minor in (12, 13)] == [12, 13]
        # What one lane has compiled, the cache gives to any other.
        three.change(bindings={"before": None})
        again = three.build("--lanes=1", "--jobs=3", "--no-test")
        assert [again[name]["cache_hits"] for name in (FIRST, SECOND, THIRD)] == [1, 1, 1]
        assert not overlap(again[SECOND], again[THIRD])


def test_a_stage_that_failed_beside_another_can_be_entered(three, mounts):
    meet(three, then="test $PY_VER != 3.13")

    report = three.build("--jobs=3", "--need=1GB", "--no-test", status=1)

    assert report.names("failed") == [THIRD]
    _, _, feedstock, *flags = three.command()
    script = 'cd "$MEGABUILD_TREE"; ninja -t clean module >&2; ninja >&2; mktemp >&2; echo $PY_VER'
    inside = run(
        PROGRAM, "shell", f"--feedstock-directory={feedstock}", *flags, "--", "sh", "-ec", script
    )
    assert inside.stdout == "3.13\n" and "Running" not in inside.stderr


def test_a_link_does_not_wait_for_the_slots_that_a_failed_stage_took_along(three, mounts):
    meet(three)
    steal = 'test $PY_VER != 3.13 || { head -c 1 "${MAKEFLAGS#*fifo:}"; exit 1; }'
    before = yaml.safe_load((three.feedstock / "megabuild.yaml").read_text())["bindings"]["before"]
    three.change(
        bindings={"before": [*before, steal]},
        resources={"compile_memory": "1 GB", "link_memory": "3 GB"},
    )

    report = three.build("--jobs=3", "--memory=3.4GB", "--need=1GB", "--no-test", status=1)

    assert report.names("failed") == [THIRD] and report[SECOND]["state"] == "done"


def test_pythons_take_turns_where_the_system_gives_no_namespace(three, mounts):
    forbid = 'for kind in mnt user; do echo 0 > /proc/sys/user/max_${kind}_namespaces; done; "$@"'
    within = ["unshare", "--user", "--map-root-user", "sh", "-ec", forbid, "sh"]

    report = Report(run(*within, *three.command("--json", "--jobs=3", "--need=1GB", "--no-test")))

    assert not overlap(report[SECOND], report[THIRD])
    assert "compiles take turns" in (three.output / "logs" / "megabuild.log").read_text()

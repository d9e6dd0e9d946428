"""Builds on volumes that really fill up."""

import pytest
from projects import PROGRAM, Report, run, tool

# Slowly, as compilers write.
BALLAST = "for part in $(seq 60); do head -c 5000000 /dev/zero >> ballast; sleep 0.05; done"


@pytest.fixture
def heavy(tiny):
    """The tiny project's core alone, with 300 MB more in its tree."""
    tiny.add_steps(BALLAST, "fill")
    tiny.change(matrix=None, bindings=None)
    return tiny


def test_a_build_that_cannot_fit_stops_in_time_and_resumes(heavy, mounts, usual_packages, tmp_path):
    volume = mounts.add(tmp_path / "b", 3000)
    # Once the compiles are done, something else takes all but 250 MB.
    crowd = (
        f"fallocate -l $(($(df --output=avail -B1 {volume} | tail -1) - 250000000)) {volume}/other"
    )
    (tmp_path / "step.sh").write_text(f"[ -e {tmp_path}/room ] || {{ {crowd}; {BALLAST}; }}")
    stopped = Report(mounts.run(*heavy.command("--json"), env=usual_packages, status=1))
    assert stopped["core"]["state"] == "cancelled"
    assert f"stopped before the disk is full: {volume}" in stopped.messages
    assert "stopped before the disk is full" in (heavy.output / "report.html").read_text()
    assert "No space left" not in (heavy.output / "logs/linux-64_core.log").read_text()

    mounts.seen(volume / "other").unlink()
    (tmp_path / "room").touch()
    resumed = Report(mounts.run(*heavy.command("--json"), env=usual_packages))
    assert resumed["core"]["cache_hits"] + resumed["core"]["reused_objects"] == 3
    assert len(heavy.index()) == 1


@pytest.mark.slow
def test_a_build_that_the_engine_alone_loses_to_a_full_disk_succeeds(
    heavy, mounts, user, usual_packages, tmp_path
):
    heavy.change(resources={"disk": "3GB"})
    run(PROGRAM, "generate", heavy.feedstock)
    small, large = mounts.add(tmp_path / "small", 1000), mounts.add(tmp_path / "large", 4000)
    feedstock, channel = small / "feedstock", f"--channel={heavy.channels[0]}"
    mounts.run("cp", "-r", heavy.feedstock, feedstock)

    alone = [
        tool("rattler-build"),
        "build",
        "-r",
        feedstock / "recipe",
        "--output-dir",
        small / "output",
        channel,
    ]
    assert (
        "No space left"
        in mounts.run(*alone, "--channel=conda-forge", env=usual_packages, status=1).stderr
    )
    mounts.run("rm", "-r", small / "output")

    candidates = (f"--candidate={small}", f"--candidate={large}")
    report = Report(
        mounts.run(PROGRAM, "build", feedstock, "--json", channel, *candidates, env=user)
    )
    assert report.whole["build_folder"] == f"{large}/megabuild/mb-tiny"
    assert list(mounts.seen(large / "megabuild/pkgs/pkgs").glob("cmake-*"))
    assert len(heavy.index(channel=mounts.seen(feedstock / "output"))) == 1


@pytest.mark.slow
def test_finished_jobs_trees_go_first(heavy, mounts, usual_packages, tmp_path):
    """Each job needs about 1.5 GB, and leaves a tree of 300 MB."""
    heavy.change(matrix={"taste": ["a", "b", "c"]}, build={"defines": {"FLAVOR": "${{ taste }}"}})
    mounts.add(tmp_path / "b", 1900)
    report = Report(mounts.run(*heavy.command("--json"), env=usual_packages))
    assert "of finished stages had to go" in report.messages
    assert len(heavy.index()) == 3
    again = Report(mounts.run(*heavy.command("--json"), env=usual_packages))
    assert len(again.names("up to date")) == 6

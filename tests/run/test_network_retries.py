"""A build outlasts a channel that is down for a while."""

from functools import partial
from http.server import SimpleHTTPRequestHandler

from projects import Report, add_package
from servers import serving


def down_for_the_first_try(tiny):
    """Serve the channel, less a package that a test needs, until a stage has failed for that."""
    # The name is new each time, so no cache has the package.
    helper = f"helper{tiny.folder.stat().st_mtime_ns}"
    add_package(tiny.channels[0], helper, "1", {"helper.txt": ""})
    tests = [{"script": "test -f $PREFIX/helper.txt", "requirements": {"run": [helper]}}]
    tiny.change(matrix=None, bindings=None, core={"tests": tests})

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if helper in self.path and not list(tiny.output.glob("logs/*.network-1.log")):
                return self.send_error(503)
            return super().do_GET()

    return serving(partial(Handler, directory=tiny.channels[0]))


def test_a_test_that_cannot_download_is_tried_again_and_nothing_recompiles(tiny):
    with down_for_the_first_try(tiny) as address:
        tiny.channels = [address]
        report = tiny.build()
    assert "test core failed on the network; try 2 of 4" in report.messages
    assert report.messages.count("started    linux-64 core") == 1
    assert len(tiny.index()) == 1


def test_a_stage_that_was_stopped_for_room_leaves_its_slot_to_the_next_try(
    tiny, mounts, usual_packages
):
    volume = mounts.add(tiny.folder / "b", 3000)
    with down_for_the_first_try(tiny) as address:
        tiny.channels = [address]
        # The second job's core fills the volume, in a folder that goes with the stage.
        free = f"$(df --output=avail -B1 {volume} | tail -1)"
        fill = f"fallocate -l $(({free} - 50000000)) ballast; sleep 3000"
        tiny.add_steps(f"mkdir {tiny.folder}/first || {{ {fill}; }}", "fill")
        tiny.change(matrix={"taste": ["a", "b"]}, build={"defines": {"FLAVOR": "${{ taste }}"}})
        report = Report(
            mounts.run(*tiny.command("--json", "--jobs=1"), env=usual_packages, status=1)
        )
    assert "stopped before the disk is full" in report.messages
    assert [stage["state"] for stage in report.values()] == [
        "done",
        "done",
        "cancelled",
        "cancelled",
    ]

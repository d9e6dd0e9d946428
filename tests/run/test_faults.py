"""Seeded faults at random moments. The next run must give what an undisturbed one gives."""

import contextlib
import hashlib
import json
import os
import random
import shutil
import signal
import subprocess
import time
import zipfile

import pytest
from mounts import Mounts
from packages import members
from projects import Tiny, processes_of, run, wait_until

FAULTS = ("megabuild", "rattler-build", "sccache", "disk", "journal", "package", "cache entry")
ROUNDS = [
    pytest.param(seed, marks=[] if seed in (1, 6, 7) else pytest.mark.slow) for seed in range(56)
]


def payload(package):
    """Each file's checksum, and what the package says of itself."""
    with zipfile.ZipFile(package) as outer:
        assert outer.testzip() is None
    files, info = members(package, "pkg"), members(package, "info")
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    index = json.loads(info["info/index.json"])
    # The engine lists run exports in no fixed order.
    return checksums, index | {"timestamp": None, "depends": sorted(index["depends"])}


def payloads(channel):
    return {package.name: payload(package) for package in channel.glob("linux-64/*.conda")}


class TooLate(Exception):
    """The run, or the last process of the victim's name, ended before the fault."""


class Subject(Tiny):
    """A finished build whose tests each leave a mark, and its results before and after an edit."""

    def __init__(self, folder, copy):
        super().__init__(folder)
        self.copy = copy
        marks = {
            stage: {"tests": [{"script": f"touch {folder}/passed-{name}"}]}
            for stage, name in (("core", "libtiny"), ("bindings", "tiny"))
        }
        self.change(matrix={"python": ["3.12"]}, **marks)
        self.build()
        self.before_edit = payloads(self.output)
        for mark in folder.glob("passed-*"):
            mark.unlink()
        self.drop_spares()
        run("cp", "-a", folder, copy)
        self.edit()
        self.seconds = self.build().whole["seconds"]
        self.after_edit = payloads(self.output)
        assert len(self.after_edit) == 2 and self.after_edit != self.before_edit

    def edit(self):
        self.replace("source/base.c", "40", "50")

    def restore(self):
        shutil.rmtree(self.folder)
        run("cp", "-a", self.copy, self.folder)

    def check_channel(self, channel):
        """Each package is whole, and is the earlier run's or tested. The index names no other."""
        packages = {path.name: path for path in channel.glob("linux-64/*.conda")}
        for name, path in packages.items():
            assert payload(path) in (self.before_edit[name], self.after_edit[name])
            is_earlier = (
                path.read_bytes() == (self.copy / self.output.name / "linux-64" / name).read_bytes()
            )
            assert is_earlier or (self.folder / f"passed-{name.split('-')[0]}").exists()
        for name, entry in json.loads((channel / "linux-64/repodata.json").read_text())[
            "packages.conda"
        ].items():
            assert hashlib.sha256(packages[name].read_bytes()).hexdigest() == entry["sha256"]

    @contextlib.contextmanager
    def some_way_into_a_run(self, moment, *launcher):
        with subprocess.Popen([*launcher, *self.command()], stdout=subprocess.DEVNULL) as process:
            time.sleep(moment * self.seconds)
            if process.poll() == 0:
                raise TooLate
            yield process
        assert process.returncode in (0, 1, -signal.SIGKILL)
        wait_until(lambda: not processes_of(self))


@pytest.fixture(scope="module")
def subject(tmp_path_factory):
    return Subject(tmp_path_factory.mktemp("faults"), tmp_path_factory.mktemp("copy") / "faults")


def kill(subject, victim, moment):
    with subject.some_way_into_a_run(moment) as process:
        if victim == "megabuild":
            return process.kill()
        wait_until(lambda: victim in processes_of(subject).values() or process.poll() is not None)
        victims = [number for number, name in processes_of(subject).items() if name == victim]
        if not victims:
            raise TooLate
        for number in victims:
            with contextlib.suppress(ProcessLookupError):
                os.kill(number, signal.SIGKILL)
    return None


def fill_a_disk(subject, folder, moment):
    with Mounts() as mounts:
        volume = mounts.seen(mounts.add(folder, 3000 if folder.name == "b" else 20))
        run("cp", "-a", "-T", folder, volume)
        with (
            subject.some_way_into_a_run(moment, *mounts.enter),
            (volume / "filler").open("wb", buffering=0) as filler,
        ):
            with contextlib.suppress(OSError):
                os.posix_fallocate(
                    filler.fileno(), 0, max(shutil.disk_usage(volume).free - 5_000_000, 1)
                )
            filler.seek(0, os.SEEK_END)
            with pytest.raises(OSError, match="No space"):
                while filler.write(bytes(1_000_000)):
                    pass
        (volume / "filler").unlink()
        for spares in volume.glob("*/spare"):
            shutil.rmtree(spares)
        run("cp", "-a", "-T", volume, subject.folder / "kept")
    shutil.rmtree(folder)
    (subject.folder / "kept").rename(folder)


def cut_short(paths, chance):
    assert paths
    for path in paths:
        os.truncate(path, chance.randrange(path.stat().st_size))


def bring_about(fault, subject, repeat, moment, chance):
    """`repeat` counts the earlier rounds with this fault."""
    subject.restore()
    if fault == "package":
        return cut_short([chance.choice(sorted(subject.output.glob("linux-64/*.conda")))], chance)
    subject.edit()
    if fault == "cache entry":
        return cut_short(sorted(subject.folder.glob("cache/objects/?/?/*")), chance)
    if fault == "disk":
        return fill_a_disk(
            subject,
            (subject.output, subject.folder / "b", subject.folder / "cache")[repeat % 3],
            moment,
        )
    if repeat % 2:
        shutil.rmtree(subject.folder / "b")
        shutil.rmtree(subject.folder / "cache")
    kill(subject, "megabuild" if fault == "journal" else fault, moment)
    return (
        cut_short([subject.output / ".megabuild/journal.json"], chance)
        if fault == "journal"
        else None
    )


@pytest.mark.parametrize("seed", ROUNDS)
def test_the_next_run_gives_the_same_packages(subject, seed):
    chance, fault = random.Random(seed), FAULTS[seed % len(FAULTS)]
    # A share of an earlier run's time, which this one may beat.
    moment = chance.uniform(0, 0.95)
    for earlier in (moment, moment / 2, 0):
        with contextlib.suppress(TooLate):
            bring_about(fault, subject, seed // len(FAULTS), earlier, chance)
            break
    else:
        pytest.fail("the fault never hit the run")
    if fault != "package":
        subject.check_channel(subject.output)

    subject.build()

    assert payloads(subject.output) == (
        subject.before_edit if fault == "package" else subject.after_edit
    )
    subject.check_channel(subject.output)
    assert len(subject.index()) == 2

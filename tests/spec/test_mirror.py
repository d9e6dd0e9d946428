"""A used copy of a folder becomes the same as a new one, whatever happened to either."""

import os
import random
import re
import shutil

import pytest
from megabuild_stage.mirror import Mirror

# A test's worker has threads, which a stage does not have when it repairs a copy.
pytestmark = pytest.mark.filterwarnings("ignore:.*is multi-threaded:DeprecationWarning")


def description(top):
    def of(path):
        facts = path.lstat()
        if path.is_symlink():
            return path.readlink()
        return facts.st_mode, facts.st_mtime_ns, None if path.is_dir() else path.read_bytes()

    return {path.relative_to(top): of(path) for path in top.rglob("*")}


def change(top, chance):
    """Files keep one size and one time, so that neither gives a change away."""
    folders = [top, *(path for path in sorted(top.rglob("*")) if path.is_dir())]
    path, other = (chance.choice(folders) / chance.choice(["a", "b c", "é"]) for _ in range(2))
    kind = chance.choice(["write", "write", "folder", "link", "remove", "mode", "move"])
    is_file = path.is_file() and not path.is_symlink()
    if kind == "mode":
        return is_file and path.chmod(path.stat().st_mode ^ 0o100)
    if kind == "move":
        can_move = path.exists() and not os.path.lexists(other) and path not in other.parents
        return can_move and path.rename(other)
    if not (kind == "write" and is_file):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    if kind == "write":
        path.write_bytes(chance.randbytes(4))
        os.utime(path, (1e9, 1e9))
    if kind == "link":
        path.symlink_to(f"nowhere{chance.random()}")
    return kind == "folder" and path.mkdir()


def wait_for_next_tick(probe):
    """File systems stamp changes by a coarse clock."""
    probe.touch()
    first = probe.stat().st_ctime_ns
    while probe.stat().st_ctime_ns == first:
        probe.touch()


@pytest.mark.parametrize("seed", range(3))
def test_a_used_copy_ends_as_its_original(tmp_path, seed):
    chance, original, copy = random.Random(seed), tmp_path / "original", tmp_path / "copy"
    original.mkdir()
    copy.mkdir()
    spared = 0
    for _ in range(40):
        for _ in range(8):
            change(chance.choice([original, original, copy]), chance)
        mirror = Mirror(tmp_path / "record", re.compile("none"))
        mirror.run(original, copy)
        assert description(copy) == description(original)
        spared += len(mirror.states) - mirror.copied
        wait_for_next_tick(tmp_path / "probe")
    assert spared > 0


def test_what_is_left_alone_is_neither_copied_nor_removed(tmp_path):
    for path in ("original/own/log", "original/own/tree", "copy/own/script"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()
    (tmp_path / "record").write_text("cut sh")
    mirror = Mirror(tmp_path / "record", re.compile("own/(log|script)"))
    mirror.run(tmp_path / "original", tmp_path / "copy")
    assert sorted(path.name for path in tmp_path.glob("copy/own/*")) == ["script", "tree"]

"""`place` and `clean`, on real volumes."""

import fcntl
import json
import shutil
import sys

import pytest
from folders import contents, write
from projects import PROGRAM, run

PARTS = ("build_root", "package_cache", "temp", "cache", "output")


@pytest.fixture
def place(tiny, user):
    def decide(*arguments, runner=run, **variables):
        process = runner(
            PROGRAM, "place", tiny.feedstock, "--json", *arguments, env={**user, **variables}
        )
        return json.loads(process.stdout)

    return decide


def test_the_default_is_the_users_cache_and_nothing_is_made(place, tiny, tmp_path):
    before = sorted(tmp_path.rglob("*"))
    chosen = place("--need=1MB")
    home = tmp_path / "home"
    assert [chosen[part] for part in PARTS] == [
        f"{home}/megabuild/build",
        f"{home}/rattler/cache",
        f"{home}/megabuild/build/tmp",
        f"{home}/megabuild/sccache/tiny",
        f"{tiny.feedstock}/output",
    ]
    assert sorted(tmp_path.rglob("*")) == before


def test_the_candidate_with_room_is_taken(place, tiny, mounts, tmp_path):
    small, large = mounts.add(tmp_path / "small", 10), mounts.add(tmp_path / "large", 200)
    locked = mounts.add(tmp_path / "locked", 900, "ro")
    tiny.change(resources={"disk": "100MB"})
    chosen = place(
        *(f"--candidate={folder}" for folder in (small, locked, large)), runner=mounts.run
    )
    assert chosen["need_from"] == "resources.disk"
    assert {chosen["parts"][part]["volume"]["mount"] for part in PARTS[:4]} == {str(large)}
    assert chosen["parts"]["build_root"]["volume"]["free_bytes"] == pytest.approx(200e6, rel=0.01)


def test_two_folders_of_one_volume_do_not_count_twice(tiny, user, mounts, tmp_path):
    volume = mounts.add(tmp_path / "volume", 90)
    candidates = [f"--candidate={volume}/{name}" for name in "ab"]
    refused = mounts.run(
        PROGRAM, "place", tiny.feedstock, "--need=100MB", *candidates, env=user, status=1
    )
    assert "no volume has room" in refused.stderr


@pytest.mark.parametrize("command", ["place", "build"])
def test_with_no_room_there_is_a_table_and_nothing_is_made(tiny, user, mounts, tmp_path, command):
    small = mounts.add(tmp_path / "small", 10)
    refusal = mounts.run(
        PROGRAM, command, tiny.feedstock, f"--candidate={small}", "--need=60GB", env=user, status=1
    )
    row = next(line for line in refusal.stderr.splitlines() if line.startswith(str(small)))
    assert " ".join(row.split()[1:]) == f"10 MB 10 MB 60.0 GB {small}/megabuild too small"
    assert not (tiny.feedstock / "output").exists()
    assert not list(mounts.seen(small).iterdir())


def test_a_named_root_wins_with_a_warning(place, mounts, tmp_path):
    small = mounts.add(tmp_path / "small", 10)
    by_variable = place("--need=100MB", runner=mounts.run, CONDA_BLD_PATH=str(small))
    assert by_variable["build_root"] == str(small)
    assert "may be too small" in by_variable["warnings"][0]
    by_flag = place(
        "--need=100MB", f"--build-root={tmp_path}/b", runner=mounts.run, CONDA_BLD_PATH=str(small)
    )
    assert (by_flag["build_root"], by_flag["warnings"]) == (f"{tmp_path}/b", [])


def test_the_place_used_last_is_kept_while_it_fits(place, tiny, user, mounts, tmp_path):
    first, second = mounts.add(tmp_path / "first", 200), mounts.add(tmp_path / "second", 100)
    arguments = (f"--candidate={first}", f"--candidate={second}", "--need=50MB")
    mounts.run(PROGRAM, "place", tiny.feedstock, *arguments, "--format=sh", env=user)
    mounts.resize(second, 900)
    assert place(*arguments, runner=mounts.run)["build_root"] == f"{first}/megabuild"
    mounts.resize(first, 20)
    assert place(*arguments, runner=mounts.run)["build_root"] == f"{second}/megabuild"


def test_a_damaged_history_is_ignored(place, tiny, user, tmp_path):
    run(PROGRAM, "place", tiny.feedstock, "--format=sh", f"--build-root={tmp_path}/b", env=user)
    assert place("--need=1MB")["build_root"] == f"{tmp_path}/b"
    (history,) = (tmp_path / "home/megabuild/places").iterdir()
    for text in ("", "[]", '{"format_version": 1, "build_root": {"last": 3}}'):
        history.write_text(text)
        assert place("--need=1MB")["build_root"] == f"{tmp_path}/home/megabuild/build"


def test_a_shell_reads_back_the_folders_and_a_later_run_obeys_them(place, tiny, user, tmp_path):
    odd = tmp_path / 'it\'s a $(touch x) `é` \\ "folder"'
    script = run(
        PROGRAM,
        "place",
        tiny.feedstock,
        "--format=sh",
        f"--candidate={odd}",
        "--need=1MB",
        env=user,
    ).stdout
    show = f"{sys.executable} -c 'import json, os; print(json.dumps(dict(os.environ)))'"
    variables = json.loads(run("sh", "-c", script + show, env=user, cwd=tmp_path).stdout)
    root = odd / "megabuild"
    assert variables["CONDA_BLD_PATH"] == str(root)
    assert variables["TMP"] == variables["TEMP"] == variables["TMPDIR"] == str(root / "tmp")
    assert variables["SCCACHE_DIR"] == str(root / "sccache/tiny/objects")
    assert (root / "tmp").is_dir()
    later = place(**{**variables, "XDG_CACHE_HOME": str(tmp_path / "other")})
    assert (later["build_root"], later["cache"]) == (str(root), str(root / "sccache/tiny"))
    assert "compilers cannot work" in later["warnings"][0]


def test_the_job_count_follows_memory_and_flags(place, tiny):
    tiny.change(resources={"compile_memory": "2GB", "link_memory": "16GB"})
    assert place("--memory=3GB")["jobs"] == 1
    roomy = place("--memory=9TB")
    assert roomy["jobs"] == roomy["links"] == roomy["cores"]
    chosen = place("--memory=40GB", "--jobs=16")
    assert (chosen["jobs"], chosen["links"]) == (16, 2)


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--need=lots", "--need: 'lots' is not a size"),
        ("--memory=-4GB", "--memory: '-4GB' is not a size"),
        ("--format=fish", "fish not in"),
        (f"--candidate={__file__}", "expected a folder, found a file"),
        ("/no/such/feedstock", "this folder does not exist"),
    ],
)
def test_bad_input(user, argument, message):
    assert message in run(PROGRAM, "place", argument, env=user, status=2).stderr


@pytest.fixture
def used(tiny, user, tmp_path):
    """The build folder of a run that stopped early, at a source that is no repository."""
    (tmp_path / "no-repository").mkdir()
    tiny.change(source={"path": None, "git": str(tmp_path / "no-repository")})
    run(*tiny.command(), env=user, status=1)
    folder = tmp_path / "b" / "mb-tiny"
    shutil.rmtree(folder / "bin")
    write(folder, {"engine/object.o": "x" * 3_000_000})
    return folder


def clean(tiny, user, *arguments, status=0):
    return run(PROGRAM, "clean", tiny.feedstock, *arguments, env=user, status=status)


def test_clean_removes_its_own_folders_and_follows_no_link(tiny, user, used, tmp_path):
    write(tmp_path, {"precious/file": "1", "b/notes.txt": "2", "b/mb-other/file": "3"})
    (used / "engine" / "link").symlink_to(tmp_path / "precious")
    (used / "link").symlink_to(tmp_path / "precious")
    assert "Would free 3 MB" in clean(tiny, user, "--dry-run").stdout
    assert json.loads(clean(tiny, user, "--json").stdout)["freed_bytes"] == pytest.approx(
        3e6, rel=0.05
    )
    assert contents(tmp_path / "b") == {"notes.txt": b"2", "mb-other/file": b"3"}
    assert (tmp_path / "precious/file").exists()
    assert (tmp_path / "cache").exists()
    clean(tiny, user, "--all")
    assert not (tmp_path / "cache").exists()
    assert tiny.output.exists()
    assert clean(tiny, user, "--all").stdout == "Nothing to remove\n"


def test_clean_leaves_a_folder_that_became_a_link_or_lost_its_mark(tiny, user, used, tmp_path):
    moved = used.rename(tmp_path / "moved")
    used.symlink_to(moved)
    (tmp_path / "cache/.megabuild-folder").unlink()
    clean(tiny, user, "--all")
    assert (moved / "engine/object.o").exists()
    assert (tmp_path / "cache").exists()


def test_clean_finds_a_root_without_the_history_and_spares_one_in_use(tiny, user, used, tmp_path):
    stranger = {**user, "XDG_CACHE_HOME": str(tmp_path / "other")}
    with (used / "lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert (
            "another megabuild"
            in clean(tiny, stranger, f"--build-root={used.parent}", status=1).stderr
        )
    assert (used / "engine/object.o").exists()
    clean(tiny, stranger, f"--build-root={used.parent}")
    assert not used.exists()


def test_a_build_takes_over_no_folder_of_the_users(tiny, user, tmp_path):
    write(tmp_path, {"b/mb-tiny/engine/thesis.txt": "mine"})
    assert "did not make this folder" in run(*tiny.command(), env=user, status=2).stderr
    assert contents(tmp_path / "b") == {"mb-tiny/engine/thesis.txt": b"mine"}


def test_sccache_gets_a_folder_of_its_own(place, tiny, user, tmp_path):
    mine, new = tmp_path / "mine", tmp_path / "new"
    write(mine, {"thesis.txt": "text", "a/b/entry": ""})
    assert place(f"--cache-dir={mine}")["variables"]["SCCACHE_DIR"] == f"{mine}/mb-sccache/objects"
    folders = (f"--cache-dir={new}", f"--output-dir={new / 'channel'}")
    for command in (["build", "--dry-run"], ["place", "--format=sh"]):
        refused = run(PROGRAM, *command, tiny.feedstock, *folders, env=user, status=2)
        assert "cache's folder cannot hold" in refused.stderr
    assert not new.exists()


def test_the_objects_of_the_first_release_s_cache_are_kept(tiny, user, tmp_path):
    cache = tmp_path / "cache"
    write(cache, {".megabuild-folder": "", "a/b/entry": "object"})
    run(PROGRAM, "place", tiny.feedstock, "--format=sh", f"--cache-dir={cache}", env=user)
    assert (cache / "objects/a/b/entry").read_text() == "object"

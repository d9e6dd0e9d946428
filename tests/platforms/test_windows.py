"""megabuild itself as a Windows program, under Wine, with drives of real sizes."""

import json
import shutil
import subprocess

import pytest
import windows
from folders import contents
from mounts import Mounts
from projects import PROGRAM, ROOT, run


def test_every_source_compiles_for_windows_with_the_manifest():
    program = windows.compiled().read_bytes()
    assert b">true</longPathAware>" in program
    assert b">UTF-8</activeCodePage>" in program
    units = "".join(path.read_text() for path in windows.FOLDER.glob("**/Unity/*.cxx"))
    known = units + (windows.FOLDER / "compile_commands.json").read_text()
    missing = {path.parent.name for path in ROOT.glob("src/**/*.cpp") if str(path) not in known}
    assert missing == {"posix", "linux", "macos"}


class Machine:
    """A Wine prefix whose only drives are C:, D: and the program's, each a volume of its own."""

    def __init__(self, folder, mounts):
        self.mounts, self.prefix = mounts, folder / "prefix"
        run("wine", "wineboot", "--init", env=windows.wine_variables())
        # The server writes the registry when it ends.
        run("wineserver", "--wait", env=windows.wine_variables())
        self.variables = windows.wine_variables(self.prefix)
        self.drives = {
            "c": mounts.add(self.prefix / "drive_c", 1),
            "d": mounts.add(folder / "d", 1),
        }
        for name in ("system.reg", "user.reg", "userdef.reg", ".update-timestamp"):
            shutil.copy(windows.USUAL_PREFIX / name, self.prefix)
        with (self.prefix / "system.reg").open("a") as registry:
            registry.write('\n[Software\\\\Wine\\\\Drives]\n"c:"="hd"\n"d:"="hd"\n"p:"="network"\n')
        (mounts.seen(self.drives["c"]) / "windows").symlink_to(
            windows.USUAL_PREFIX / "drive_c/windows"
        )
        (mounts.seen(self.drives["c"]) / "feedstock").mkdir()
        (self.prefix / "dosdevices").mkdir()
        (self.prefix / "dosdevices/p:").symlink_to(windows.compiled().parent)
        self.program = "P:\\" + windows.compiled().name

    def give(self, **megabytes):
        for letter, folder in self.drives.items():
            link = self.prefix / "dosdevices" / f"{letter}:"
            link.unlink(missing_ok=True)
            self.mounts.run("rm", "-rf", folder / "b")
            if letter in megabytes:
                self.mounts.resize(folder, megabytes[letter])
                link.symlink_to(folder)

    def run(self, *command, **options):
        return self.mounts.run("wine", *command, env=self.variables, encoding="utf-8", **options)

    def place(self, *arguments, **options):
        return self.run(self.program, "place", "C:\\feedstock", "--need=1GB", *arguments, **options)


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    windows.wine_variables()
    with Mounts() as mounts:
        yield Machine(tmp_path_factory.mktemp("windows"), mounts)


@pytest.mark.parametrize(
    ("drives", "chosen"),
    [
        ({"c": 5000, "d": 100}, "C"),
        ({"c": 100, "d": 5000}, "D"),
        ({"c": 5000}, "C"),
        ({"c": 2000, "d": 5000}, "D"),
    ],
    ids=["small D", "small C", "no D", "both fit"],
)
def test_the_drive_with_room_gets_a_short_root(machine, drives, chosen):
    machine.give(**drives)
    placed = json.loads(machine.place("--json").stdout)
    assert (placed["build_root"], placed["temp"]) == (f"{chosen}:\\b", f"{chosen}:\\b\\tmp")
    assert placed["package_cache"][0] == placed["cache"][0] == chosen
    assert placed["parts"]["build_root"]["volume"]["free_bytes"] == pytest.approx(5e9, rel=0.01)
    assert placed["output"] == "C:\\feedstock\\output"


def test_with_nothing_large_enough_there_is_a_table(machine):
    machine.give(c=300, d=600)
    rows = [" ".join(line.split()) for line in machine.place(status=1).stderr.splitlines()]
    assert "D:\\ 600 MB 600 MB 1.0 GB D:\\b too small" in rows
    assert "C:\\ 300 MB 300 MB 1.0 GB C:\\b too small" in rows
    assert "P:\\ ? ? 1.0 GB P:\\b skipped as network" in rows


def test_cmd_reads_back_the_variables_and_clean_frees_the_cache(machine):
    machine.give(c=100, d=5000)
    script = machine.place("--format=cmd", "--cache-dir=D:\\b\\100% & more").stdout
    drive = machine.mounts.seen(machine.drives["d"])
    (drive / "set.bat").write_text(script + "@set\n")
    lines = machine.run("cmd", "/c", "D:\\set.bat").stdout.splitlines()
    assert {
        "TEMP=D:\\b\\tmp",
        "CONDA_BLD_PATH=D:\\b",
        "SCCACHE_DIR=D:\\b\\100% & more\\objects",
    } <= set(lines)
    machine.run(machine.program, "clean", "C:\\feedstock", "--all")
    assert [path.name for path in (drive / "b").iterdir()] == ["tmp"]


def test_long_paths_are_reported(machine):
    machine.give(c=5000)
    key = "HKLM\\SYSTEM\\CurrentControlSet\\Control\\FileSystem"
    for enabled in (0, 1):
        machine.run(
            "reg", "add", key, "/v", "LongPathsEnabled", "/t", "REG_DWORD", "/d", str(enabled), "/f"
        )
        placed = json.loads(machine.place("--json", "--build-root=C:\\é" + "x" * 120).stdout)
        assert placed["build_root"] == "C:\\é" + "x" * 120
        assert placed["windows"]["long_paths_enabled"] == bool(enabled)
        assert placed["warnings"][0].startswith("CMake leaves 56 characters for an object")


@pytest.fixture
def whole():
    """Run a command that reads YAML, which takes a MinGW build of yaml-cpp on CMAKE_PREFIX_PATH."""
    variables = windows.wine_variables()

    def run_or_skip(*arguments, cwd=None):
        command = ["wine", windows.compiled(), *arguments]
        process = subprocess.run(command, env=variables, cwd=cwd, capture_output=True, text=True)
        if process.returncode == windows.MISSING_LIBRARY:
            pytest.skip("the command needs a library that has no MinGW build here")
        assert process.returncode == 0, process.stderr
        return process

    return run_or_skip


@pytest.mark.parametrize(
    "name", [path.parent.name for path in ROOT.glob("recipes/mini*/megabuild.yaml")]
)
def test_windows_writes_the_same_files_as_linux(whole, tmp_path, name):
    ours, theirs = tmp_path / "linux" / name, tmp_path / "wíndows x" / name
    for folder in (ours, theirs):
        shutil.copytree(
            ROOT / "recipes" / name, folder, ignore=shutil.ignore_patterns("recipe", ".*", "output")
        )
    assert whole("matrix", cwd=theirs).stdout == run(PROGRAM, "matrix", cwd=ours).stdout
    whole("rerender", windows.windows_path(theirs))
    run(PROGRAM, "rerender", ours)
    assert contents(theirs) == contents(ours)
    assert any(name.startswith(".ci_support/") for name in contents(ours))


def test_a_page_file_that_is_too_small_and_a_deep_source_are_reported(whole, tmp_path):
    spec = "schema_version: 1\nname: a\nversion: '1'\nsource: {path: s}\n"
    spec += "resources: {link_memory: 9TB}\n"
    (tmp_path / "megabuild.yaml").write_text(spec)
    (tmp_path / "s" / ("d" * 230)).mkdir(parents=True)
    warnings = whole("place", cwd=tmp_path).stderr
    assert "is too small: the build needs 9000.3 GB" in warnings
    assert "MAX_PATH leaves" in warnings

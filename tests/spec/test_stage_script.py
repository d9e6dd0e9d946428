"""The stage script with the real CMake, Ninja and pip, in prefixes made here and with no engine."""

import json
import os
import sys
import zipfile

import pytest
from folders import write
from megabuild_stage.protocol import FORMAT_VERSION
from projects import ROOT, run, tool

PYTHON = "{}.{}.{}".format(*sys.version_info)
PROJECT = "cmake_minimum_required(VERSION 3.28)\nproject(a NONE)\n"
SITE = "lib/python3/site-packages"
BACKEND = """import shutil
def build_wheel(folder, *arguments, **options):
    shutil.copy("a-1-py3-none-any.whl", folder)
    return "a-1-py3-none-any.whl"
"""


class Stages:
    def __init__(self, folder):
        self.folder, self.prefix, self.source = folder, folder / "host", folder / "work"
        for name in ("host", "work", "build/bin"):
            (folder / name).mkdir(parents=True)
        for name in ("cmake", "ninja"):
            (folder / "build/bin" / name).symlink_to(tool(name))
        self.settings = {"format_version": FORMAT_VERSION, "report": str(folder / "report.json")}

    def add_package(self, name, version, files=()):
        record = {"name": name, "version": version, "files": files}
        write(self.prefix, {f"conda-meta/{name}.json": json.dumps(record)})

    def installs(self, *paths):
        write(self.source, {"file": "", "CMakeLists.txt": PROJECT})
        with (self.source / "CMakeLists.txt").open("a") as file:
            for folder, name in map(os.path.split, paths):
                file.write(f"install(FILES file DESTINATION {folder} RENAME {name})\n")

    def makes_wheel(self, files, *, with_tree):
        self.add_package("python", PYTHON)
        configure = "import subprocess; subprocess.run(['cmake', '-B', 'tree'], check=True)\n"
        system = 'requires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
        write(
            self.source,
            {
                "CMakeLists.txt": PROJECT,
                "backend.py": (configure if with_tree else "") + BACKEND,
                "pyproject.toml": "[build-system]\n" + system,
            },
        )
        information = {
            "a-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: a\nVersion: 1\n",
            "a-1.dist-info/WHEEL": "Wheel-Version: 1.0\n",
        }
        with zipfile.ZipFile(self.source / "a-1-py3-none-any.whl", "w") as wheel:
            for name, text in (files | information).items():
                wheel.writestr(name, text)

    def run(self, stage, *calls, status=0, target="linux-64"):
        """Run a stage as a generated recipe does, and give all that it printed."""
        write(self.folder, {"settings.json": json.dumps(self.settings)})
        lines = ("from megabuild_stage.wheel_stages import *", f"stage = {stage}")
        script = "\n".join((*lines, *(f"stage.{call}" for call in (*calls, "run()"))))
        variables = {
            "PATH": f"{self.folder}/build/bin:/usr/bin:/bin",
            "PYTHONPATH": ROOT / "templates",
            "PYTHONDONTWRITEBYTECODE": "1",
            "MEGABUILD_SETTINGS": self.folder / "settings.json",
            "PREFIX": self.prefix,
            "BUILD_PREFIX": self.folder / "build",
            "SRC_DIR": self.source,
            "PYTHON": sys.executable,
            "CPU_COUNT": "1",
            "build_platform": "linux-64",
            "target_platform": target,
        }
        process = run(sys.executable, "-c", script, env=variables, cwd=self.source, status=status)
        return process.stdout + process.stderr

    def left_out(self):
        return json.loads((self.folder / "report.json").read_text())["left_out"]


@pytest.fixture
def stages(tmp_path):
    return Stages(tmp_path)


def test_a_module_needs_a_python(stages):
    assert "[no-python]" in stages.run("Bindings('a', core='liba')", "abi3()", status=1)


def test_a_cross_build_needs_the_hosts_version_of_python(stages):
    stages.add_package("python", "3.1.4")
    printed = stages.run("Bindings('a', core='liba')", status=1, target="linux-aarch64")
    assert "[cross-python]: the host has Python 3.1.4" in printed


def test_a_file_outside_the_prefix_is_refused_and_not_written(stages, tmp_path):
    stages.installs("lib/liba.so", tmp_path / "elsewhere/a.conf")
    printed = stages.run("Core('liba')", status=1)
    assert f"[outside-prefix]: the project installs files outside the prefix: {tmp_path}" in printed
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize(
    ("files", "with_tree", "kind", "evidence"),
    [
        ({"a/lib/liba.so": ""}, False, "no-tree", "left no tree"),
        ({"a/notes.txt": ""}, True, "outside-prefix", "a/notes.txt"),
        ({"a/lib/x.so": "1", "a/lib64/x.so": "2"}, True, "same-place", "x.so and a/lib64/x.so"),
    ],
)
def test_a_guard_fails_a_wheels_core(stages, files, with_tree, kind, evidence):
    stages.makes_wheel(files, with_tree=with_tree)
    error = stages.run("WheelCore('liba')", "files('a')", status=1).partition(f"[{kind}]")[2]
    assert evidence in error


def test_files_that_no_glob_names_are_reported(stages):
    stages.add_package("zlib", "1", ["include/zlib.h"])
    stages.installs(
        "lib/liba.so", "lib/liba.a", "bin/one", "bin/two", "doc/a", "include/zlib.h", f"{SITE}/a.py"
    )
    stages.run("Core('liba')", "files('lib/liba.*')", "files('!**/*.a')", "files('!doc')")
    assert stages.left_out() == ["bin/one", "bin/two"]

    stages.add_package("liba", "1", ["lib/liba.so"])
    stages.add_package("python", PYTHON)
    stages.run("Bindings('a', core='liba')", "files('bin/one')")
    assert stages.left_out() == ["bin/two", f"{SITE}/a.py"]


def test_bindings_that_only_leave_files_out_still_take_the_rest(stages):
    stages.installs("lib/liba.so", "bin/one", "bin/two")
    stages.run("Core('liba')", "files('lib')")
    stages.add_package("liba", "1", ["lib/liba.so"])
    stages.add_package("python", PYTHON)
    stages.run("Bindings('a', core='liba')", "files('!bin/two')")
    assert [path.name for path in (stages.prefix / "bin").iterdir()] == ["one"]
    assert stages.left_out() == []


def test_a_wheels_programs_and_data_are_reported(stages):
    names = ("a/lib/liba.so", "a/b.py", "a-1.data/scripts/one", "a-1.data/scripts/two")
    stages.makes_wheel(dict.fromkeys((*names, "a-1.data/data/share/a"), ""), with_tree=True)
    stages.run("WheelCore('liba')", "files('!**/two')")
    assert stages.left_out() == ["bin/one", "share/a"]


def test_settings_of_another_version_are_refused(stages):
    stages.settings["format_version"] = 1
    assert "[other-driver]" in stages.run("Core('liba')", status=1)


def test_output_that_is_not_utf8_is_mended(stages):
    stages.installs("lib/liba.so")
    printed = stages.run("Core('liba')", r"""before(r"printf 'a\351b\n'; printf 'c\377d' >&2")""")
    assert "a\ufffdb\nc\ufffdd" in printed

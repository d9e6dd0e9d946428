"""The generated stage scripts under conda-forge's Python for Windows."""

import json
import os
import shutil
import socketserver
import subprocess
import threading
from pathlib import Path

import pytest
import windows
from folders import write
from projects import PROGRAM, Tiny, install, run, tool
from windows import windows_path

pytestmark = pytest.mark.slow

# CMake's own would have to run python.exe.
FIND_PYTHON = """
cmake_path(GET Python_EXECUTABLE PARENT_PATH home)
set(Python_INCLUDE_DIRS "${home}/include")
target_link_libraries(tiny INTERFACE "${home}/libs/python313.lib")
"""


class LinuxTools(socketserver.StreamRequestHandler):
    def handle(self):
        request = self.rfile.readline()
        self.server.defines += [word for word in json.loads(request)[0] if word.startswith("-D")]
        (name, *arguments), variables = json.loads(
            request.replace(b"\\\\", b"/").replace(b"Z:", b"")
        )
        variables["PATH"] = f"{tool('')}:{os.environ['PATH']}"
        done = subprocess.run(
            [tool(name), *arguments], env=variables, capture_output=True, text=True
        )
        self.wfile.write(json.dumps([done.returncode, done.stdout + done.stderr]).encode())


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    windows.wine_variables()
    return install(
        tmp_path_factory.mktemp("h") / "env",
        [],
        "python=3.13",
        "--platform=win-64",
        CONDA_OVERRIDE_WIN="10",
    )


@pytest.fixture
def linux():
    with socketserver.TCPServer(("127.0.0.1", 0), LinuxTools) as server:
        server.defines = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_both_stages_make_a_module_that_imports(tmp_path, prefix, linux):
    tiny, work, compiler = Tiny(tmp_path), tmp_path / "work", windows.compiler()
    tiny.change(
        matrix={"platform": ["win-64"], "python": ["3.13"]},
        core={
            "before": ["echo #define OFFSET 2 > $SRC_DIR\\offset.h"],
            "defines": {"OFFSET_HEADERS": "$SRC_DIR"},
        },
        bindings={
            "defines": {
                "SUFFIX": "$EXT_SUFFIX",
                "Python_SITEARCH": "$SP_DIR",
                "CMAKE_MODULE_PATH": "$SRC_DIR",
            }
        },
    )
    run(PROGRAM, "generate", tiny.feedstock)
    shutil.copytree(tiny.feedstock / "source", work)
    write(work, {"FindPython.cmake": FIND_PYTHON})
    render = (
        "--render-only",
        "--target-platform=win-64",
        "--build-platform=win-64",
        f"--output-dir={tmp_path}/o",
    )
    outputs = json.loads(
        run(tool("rattler-build"), "build", "-r", tiny.feedstock / "recipe", *render).stdout
    )
    core, bindings = outputs[0]["recipe"]["staging_caches"][0], outputs[1]["recipe"]
    assert any(
        requirement.startswith("vs2022_win-64") for requirement in core["requirements"]["build"]
    )

    paths = {
        "PREFIX": prefix,
        "LIBRARY_PREFIX": prefix / "Library",
        "PYTHON": prefix / "python.exe",
    }
    paths |= {"BUILD_PREFIX": tmp_path, "SRC_DIR": work, "RECIPE_DIR": tiny.feedstock / "recipe"}
    paths |= {
        "PYTHONPATH": Path(__file__).with_name("to_linux"),
        "WINEPATH": prefix / "Library" / "bin",
    }
    variables = windows.wine_variables() | {
        name: windows_path(path) for name, path in paths.items()
    }
    variables |= {"build_platform": "win-64", "target_platform": "win-64", "CPU_COUNT": "2"}
    variables |= {"TEST_PORT": str(linux.server_address[1])}
    variables |= {
        "CMAKE_ARGS": f"-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER={compiler}",
        "PYTHONUTF8": "1",
    }

    def python(*arguments, **more):
        return run(
            "wine", prefix / "python.exe", *arguments, env=variables | more, input="", cwd=work
        ).stdout

    for output, compiles in ((core, 3), (bindings, 1)):
        script = output["build"]["script"]
        (work / "stage.py").write_text("\n".join(script["content"]))
        assert python("stage.py", **script["env"]).count("Building C object") == compiles
    # CMake copies a define into its own scripts, where a backslash is an escape.
    assert not [define for define in linux.defines if "\\" in define]
    assert (prefix / "Library/bin/libtiny.dll").exists()
    assert (prefix / "Lib/site-packages/tiny.cp313-win_amd64.pyd").exists()
    assert python("-c", "import tiny; print(tiny.facts()['answer'])").strip() == "42"


def test_a_link_takes_slots_from_the_semaphore_and_returns_them(tmp_path, prefix):
    windows.compiled()
    (tmp_path / "slots").write_text("3")
    templates = windows_path(windows.ROOT / "templates" / "megabuild_stage")
    count_free = (
        f"import os, sys; sys.path.insert(0, r'{templates}'); import link_slots;"
        "slots = link_slots.Slots(os.environ['MAKEFLAGS'].partition('auth=')[2]);"
        "free = sum(slots.take() for _ in range(3)); slots.put(free); print(free)"
    )
    python = [windows_path(prefix / "python.exe"), "-B"]
    link = [*python, f"{templates}\\link_slots.py", *python, "-c", count_free]
    variables = windows.wine_variables() | {
        "MEGABUILD_LINK_SLOTS": windows_path(tmp_path / "slots")
    }
    counted = run("wine", windows.FOLDER / "tests/os_probe.exe", "slots", *link, env=variables)
    assert counted.stdout.split() == ["1", "3"]

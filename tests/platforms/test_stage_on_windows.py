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


def windows_python(prefix, script, **variables):
    """What a script prints with the stage's modules at hand, in the legacy code page."""
    variables |= windows.wine_variables() | {"PYTHONPATH": windows_path(windows.ROOT / "templates")}
    command = ["wine", prefix / "python.exe", "-B", "-c", script]
    done = subprocess.run(command, env=variables, input=b"", capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_compiler_s_output_in_a_legacy_code_page_reaches_the_engine_as_utf_8(prefix):
    script = r"""
import sys
from pathlib import Path
from megabuild_stage import shell
from megabuild_stage.tree import Tree
assert sys.stdout.encoding == "cp1252"
compiler = [sys.executable, "-c", "import os; os.write(1, bytes([99, 97, 102, 233, 10]))"]
with shell.output_as_utf8():
    Tree(Path(".")).follow(compiler, None)
    shell.run(*compiler)
    print(chr(0x2192))
"""
    lines = windows_python(prefix, script).decode("utf-8").split()
    assert (lines.count("caf\ufffd"), lines[-1]) == (2, "\u2192")


def test_nvcc_gets_no_launcher(tmp_path, prefix):
    script = """
from pathlib import Path
from megabuild_stage import core, meson
stage = core.Core("tiny")
stage.driver.launcher = "sccache.exe"
print(*(name for name in stage.cmake_defines() if "LAUNCHER" in name))
print(meson.machine_file(stage).read_text())
"""
    folders = {"PREFIX": prefix, "BUILD_PREFIX": tmp_path, "SRC_DIR": tmp_path}
    folders["PYTHON"] = prefix / "python.exe"
    variables = {name: windows_path(path) for name, path in folders.items()}
    variables |= {"build_platform": "win-64", "target_platform": "win-64"}
    printed = windows_python(prefix, script, CXX="cl", CUDACXX="nvcc", **variables).decode()
    assert "CMAKE_CXX_COMPILER_LAUNCHER" in printed and "CMAKE_CUDA_COMPILER" not in printed
    assert "cpp = ['sccache', 'cl']" in printed and "cuda = ['nvcc']" in printed


def test_conda_forge_s_set_up_and_the_build_share_one_cmd(tmp_path, prefix):
    feedstock = tmp_path / "feedstock"
    recipe = 'package: {name: demo, version: "1"}\n'
    files = {"recipe/recipe.yaml": recipe, "conda-forge.yml": "conda_build_tool: rattler-build"}
    write(feedstock, files | {"pinning.yaml": "channel_targets:\n- conda-forge main\n"})
    run(PROGRAM, "rerender", feedstock, "-e", feedstock / "pinning.yaml")
    set_up = "set CONDA_OVERRIDE_CUDA_ARCH=9\nset CONDA_BLD_PATH=theirs\necho CI>> %CONFIG_FILE%\n"
    build = (
        "import os, sys\n"
        "print(sys.argv, *map(os.getenv, ['CONDA_OVERRIDE_CUDA_ARCH', 'CONDA_BLD_PATH']))\n"
        "sys.exit(75)"
    )
    write(feedstock, {"setup_conda_rc.bat": "rem\n", "run_conda_forge_build_setup.bat": set_up})
    write(feedstock, {"build": build, "job.yaml": ""})
    # Python under megabuild's name runs the file `build`.
    shutil.copy(prefix / "python.exe", prefix / "megabuild.exe")
    variables = {"WINEPATH": windows_path(prefix), "CONDA_BLD_PATH": "placed"}
    variables |= {"CONFIG_FILE": "job.yaml", "MEGABUILD_JOB_FILE": "copy.yaml"}
    variables |= {"MEGABUILD_ARGUMENTS": '--need=1K "--channel=a b&c"'}
    command = ("wine", "cmd", "/d", "/c", ".scripts\\megabuild-forge.bat")
    done = run(
        *command, env=windows.wine_variables() | variables, cwd=feedstock, input="", status=75
    )
    assert done.stdout.strip() == "['build', '--need=1K', '--channel=a b&c'] 9 placed"
    assert (feedstock / "copy.yaml").read_text().strip() == "CI"

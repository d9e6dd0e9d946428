"""A project that builds as a wheel, from `init` to installed packages."""

import base64
import csv
import hashlib
import json
import os

import pytest
from folders import write
from projects import PROGRAM, ROOT, Project, install, run, tool

CONSUMER = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.28)
        project(consumer C)
        find_package(tally REQUIRED)
        add_executable(consumer main.c)
        target_link_libraries(consumer PRIVATE tally::tally)
    """,
    "main.c": "#include <tally/tally.h>\nint main(void) { return tally_sum(1, 3); }\n",
}


def tally(folder, backend, pythons):
    project = Project(folder, ROOT / "tests" / "wheel" / "tally")
    if backend == "setuptools":
        (project.feedstock / "setup.py").rename(project.feedstock / "source" / "setup.py")
        project.replace("source/pyproject.toml", "scikit-build-core>=1.0", "setuptools")
        project.replace("source/pyproject.toml", "scikit_build_core.build", "setuptools.build_meta")
    else:
        (project.feedstock / "setup.py").unlink()
    run(PROGRAM, "init", project.feedstock)
    project.change(matrix={"python": pythons}, build={"defines": {"SCALE": "2"}})
    return project


def files_of(prefix, package):
    return json.loads(next(prefix.glob(f"conda-meta/{package}-1.0-*.json")).read_text())["files"]


def check_record(prefix):
    record = next(prefix.glob("lib/python3.??*/site-packages/tally-1.0.dist-info/RECORD"))
    rows = {
        os.path.normpath(record.parent.parent / name): rest
        for name, *rest in csv.reader(record.open())
    }
    assert set(rows) == {
        str(prefix / name) for name in files_of(prefix, "tally") if not name.endswith(".pyc")
    }
    checked = {path: checksum for path, (checksum, _) in rows.items() if checksum}
    assert any(path.endswith("__init__.py") for path in checked)
    for path, checksum in checked.items():
        digest = hashlib.sha256((prefix / path).read_bytes()).digest()
        assert checksum == "sha256=" + base64.urlsafe_b64encode(digest).decode().rstrip("=")


def check_core_alone(project):
    prefix = install(project.folder / "core", [project.output], "libtally")
    assert not list(prefix.glob("bin/python*"))
    assert [
        name for name in files_of(prefix, "libtally") if not name.startswith("share/megabuild/")
    ] == [
        "bin/tally-sum",
        "include/tally/tally.h",
        "lib/cmake/tally/tally-config.cmake",
        "lib/cmake/tally/targets-release.cmake",
        "lib/cmake/tally/targets.cmake",
        "lib/libtally.so",
    ]
    source, tree = project.folder / "consumer", project.folder / "consumer" / "build"
    write(source, CONSUMER)
    environment = {**os.environ, "PATH": f"{tool('cmake').parent}{os.pathsep}{os.environ['PATH']}"}
    run(
        "cmake",
        "-GNinja",
        "-S",
        source,
        "-B",
        tree,
        f"-DCMAKE_PREFIX_PATH={prefix}",
        env=environment,
    )
    run("cmake", "--build", tree, env=environment)
    run(tree / "consumer", status=12)


@pytest.mark.parametrize("backend", ["scikit-build-core", "setuptools"])
@pytest.mark.parametrize(
    "minors", [[13], pytest.param([11, 12, 13], marks=pytest.mark.slow)], ids=["one", "three"]
)
def test_the_core_is_lifted_out_and_compiled_once(tmp_path, backend, minors):
    # The core is built with 3.11, the oldest.
    project = tally(tmp_path, backend, ["3.11", "3.12", "3.13"])
    report = project.build("--only=python=" + ",".join(f"3.{minor}" for minor in minors))

    assert (report["core"]["compiles"], report["core"]["cache_misses"] >= 6) == (6, True)
    core = next(entry for entry in project.index().values() if entry["name"] == "libtally")
    assert [spec for spec in core["depends"] if "py" in spec] == []
    check_core_alone(project)
    for minor in minors:
        assert (
            report[f"bindings 3.{minor}"]["compiles"],
            report[f"bindings 3.{minor}"]["core_compiles"],
        ) == (3, 0)
        prefix = install(tmp_path / str(minor), [project.output], "tally", f"python=3.{minor}")
        code = (
            "import tally; print(tally.sum_to(4), (tally.HOME / 'include/tally/tally.h').exists())"
        )
        assert run(prefix / "bin" / "python", "-c", code).stdout == f"(20, {minor}) True\n"
        assert run(prefix / "bin" / "tally").stdout == "20\n"
        assert [
            name
            for name in files_of(prefix, "tally")
            if name.endswith(".so") and "/tally/lib/" not in name
        ] == [
            "lib/libtally_python.so",
            f"lib/python3.{minor}/site-packages/tally/_C.cpython-3{minor}-x86_64-linux-gnu.so",
        ]
        assert {path.name for path in prefix.glob("lib/*/site-packages/tally/only_for_*")} <= {
            f"only_for_3{minor}.txt"
        }
        check_record(prefix)
        assert (
            "pip check passed"
            in (project.output / "logs" / f"linux-64_test_bindings_3.{minor}.log").read_text()
        )


@pytest.mark.parametrize(
    "backend", [pytest.param("scikit-build-core", marks=pytest.mark.slow), "setuptools"]
)
def test_after_an_edit_the_backend_compiles_only_that_file_of_the_core(tmp_path, backend):
    project = tally(tmp_path, backend, ["3.13"])
    project.build("--stage=core")
    source = project.feedstock / "source" / "src" / "sum.c"
    source.write_text(source.read_text() + "int tally_added;\n")
    report = project.build("--no-test", "--no-refresh")
    core = report["core"]
    assert (core["compiles"], core["reused_objects"]) == (1, 5)
    assert report["bindings 3.13"]["core_compiles"] == 0


def test_neither_python_nor_numpy_is_in_the_cores_name(tmp_path):
    project = tally(tmp_path, "scikit-build-core", ["3.11"])
    names = []
    for python, numpy in (("3.11", "1.26"), ("3.13", "2")):
        project.change(matrix={"python": [python]}, pins={"numpy": numpy})
        names.append(
            {stage["kind"]: stage["package"] for stage in project.build("--dry-run").values()}
        )
    assert names[0]["core"] == names[1]["core"]
    assert names[0]["bindings"] != names[1]["bindings"]

"""The project that scripts/benchmark_build.py builds, with a recipe for each way to build it."""

import json
from pathlib import Path

CORE_FILE = """\
#include <regex>
{include}
bool matches_{number}(const char* text) {{
    return std::regex_match(text, std::regex("a{{{number}}}b+" {suffix}));
}}
"""
TRIVIAL_FILE = "bool matches_{number}(const char* text) {{ return text[0] == 'a'; }}\n"
MODULE = """\
#include <Python.h>
#ifdef HEAVY
#include <regex>
static bool is_text(const char* letters) { return std::regex_match(letters, std::regex(".+")); }
#else
static bool is_text(const char* letters) { return letters[0] != 0; }
#endif
bool matches_1(const char*);
static PyObject* matches(PyObject*, PyObject* text) {
    const char* letters = PyUnicode_AsUTF8(text);
    return PyBool_FromLong(matches_1(letters) && is_text(letters));
}
static PyMethodDef methods[] = {{"matches", matches, METH_O, nullptr}, {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "bench", nullptr, -1, methods};
PyMODINIT_FUNC PyInit_bench() { return PyModule_Create(&definition); }
"""
CMAKE = """\
cmake_minimum_required(VERSION 3.28)
project(bench CXX)
add_compile_options("-time=@TIMES@")
file(CONFIGURE OUTPUT blas.h CONTENT "#define BLAS \\"|${BLAS}\\"\\n")
file(GLOB sources core/*.cpp)
add_library(bench SHARED ${sources})
target_include_directories(bench PRIVATE "${CMAKE_BINARY_DIR}")
install(TARGETS bench COMPONENT core)
if(BUILD_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  Python_add_library(module MODULE WITH_SOABI module.cpp)
  target_link_libraries(module PRIVATE bench)
  set_target_properties(module PROPERTIES OUTPUT_NAME bench)
  install(TARGETS module DESTINATION "${Python_SITEARCH}" COMPONENT python)
endif()
"""
CORE_TEST = 'test -f "$PREFIX/lib/libbench.so"'
BINDINGS_TEST = "python -c \"import bench; assert bench.matches('abb') and not bench.matches('b')\""
TOOLS = ["{{ compiler('cxx') }}", "{{ stdlib('c') }}", "cmake", "ninja"]
BLAS = ["libblas 3.9.* *netlib", "libcblas 3.9.* *netlib", "liblapack 3.9.* *netlib"]
SCRIPT = [
    "cmake -S . -B tree -GNinja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DBLAS=generic"
    ' -DBUILD_PYTHON=ON -DPython_EXECUTABLE="$PREFIX/bin/python"',
    "ninja -C tree -j$CPU_COUNT",
    "cmake --install tree",
]


def write(path: Path, content: object) -> None:
    """Settings are written as JSON, which YAML includes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))


def write_source(folder: Path, files: int, times: Path, *, is_trivial: bool = False) -> None:
    """A third of the core's files hold the BLAS's name. GCC adds its CPU seconds to `times`."""
    for number in range(1, files + 1):
        include, suffix = ('#include "blas.h"', "BLAS") if number % 3 == 0 else ("", "")
        text = TRIVIAL_FILE if is_trivial else CORE_FILE
        write(
            folder / "core" / f"{number}.cpp",
            text.format(number=number, include=include, suffix=suffix),
        )
    write(folder / "module.cpp", MODULE if is_trivial else "#define HEAVY\n" + MODULE)
    write(folder / "CMakeLists.txt", CMAKE.replace("@TIMES@", str(times)))


def write_idle_headers(folder: Path, count: int) -> None:
    for number in range(count):
        write(folder / "idle" / str(number // 500) / f"{number}.h", f"// {number}\n")


def write_spec(folder: Path, pythons: list[str], blas: list[str]) -> None:
    spec = {
        "schema_version": 1,
        "name": "bench",
        "version": "1.0",
        "source": {"path": "source"},
        "matrix": {"python": pythons, "blas": blas},
        "build": {"languages": ["cxx"], "defines": {"BLAS": "${{ blas }}"}},
        "core": {"component": "core", "tests": [{"script": CORE_TEST}]},
        "bindings": {
            "defines": {"BUILD_PYTHON": "ON"},
            "component": "python",
            "tests": [{"script": BINDINGS_TEST}],
        },
    }
    write(folder / "megabuild.yaml", spec)


def write_variants(folder: Path, pythons: list[str]) -> None:
    variants = {
        "python": pythons,
        "cxx_compiler": ["gxx"],
        "cxx_compiler_version": ["15"],
        "c_stdlib": ["sysroot"],
        "c_stdlib_version": ["2.17"],
        "channel_sources": ["conda-forge"],
    }
    write(folder / "conda_build_config.yaml", variants)


def write_recipe_yaml(folder: Path) -> None:
    """As most feedstocks do, it compiles everything for each Python."""
    recipe = {
        "package": {"name": "bench", "version": "1.0"},
        "source": {"path": "../source"},
        "build": {"number": 0, "script": SCRIPT},
        "requirements": {
            "build": [tool.replace("{{", "${{") for tool in TOOLS],
            "host": ["python", *BLAS],
            "run": ["python"],
        },
        "tests": [{"script": [CORE_TEST, BINDINGS_TEST]}],
    }
    write(folder / "recipe.yaml", recipe)


def write_meta_yaml(folder: Path) -> None:
    """The same for conda-build, which finds its variant keys line by line, and so not in JSON."""

    def section(name: str, items: list[str]) -> str:
        return f"  {name}:\n" + "".join(f"    - {item}\n" for item in items)

    write(
        folder / "meta.yaml",
        'package:\n  name: bench\n  version: "1.0"\nsource:\n  path: ../source\n'
        "build:\n  number: 0\nrequirements:\n"
        + section("build", TOOLS)
        + section("host", ["python", *BLAS])
        + section("run", ["python"])
        + "test:\n"
        + section("commands", [CORE_TEST, BINDINGS_TEST]),
    )
    write(folder / "build.sh", "\n".join(SCRIPT) + "\n")

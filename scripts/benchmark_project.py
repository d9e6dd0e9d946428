"""The project that scripts/benchmark_build.py builds, with a recipe for each way to build it."""

import json
from pathlib import Path
from string import Template

CORE_FILE = """\
#include <regex>
{include}
bool matches_{number}(const char* text) {{
    return std::regex_match(text, std::regex("a{{{number}}}b+" {suffix}));
}}
"""
MODULE = """\
#include <Python.h>
#include <regex>
bool matches_1(const char*);
static PyObject* matches(PyObject*, PyObject* text) {
    const char* letters = PyUnicode_AsUTF8(text);
    return PyBool_FromLong(matches_1(letters) && std::regex_match(letters, std::regex(".+")));
}
static PyMethodDef methods[] = {{"matches", matches, METH_O, nullptr}, {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "bench", nullptr, -1, methods};
PyMODINIT_FUNC PyInit_bench() { return PyModule_Create(&definition); }
"""
CMAKE = """\
cmake_minimum_required(VERSION 3.28)
project(bench CXX)
file(CONFIGURE OUTPUT blas.h CONTENT "#define BLAS \\"|${BLAS}\\"\\n")
file(CONFIGURE OUTPUT version.h CONTENT "#define VERSION \\"|${VERSION}\\"\\n")
file(GLOB sources core/*.cpp)
add_library(bench SHARED ${sources})
target_include_directories(bench PRIVATE "${CMAKE_BINARY_DIR}")
install(TARGETS bench COMPONENT core)
if(BALLAST)
  add_custom_command(OUTPUT ballast COMMAND head -c ${BALLAST} /dev/urandom > ballast)
  add_custom_target(heavy ALL DEPENDS ballast)
endif()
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
CONFIGURE = (
    "cmake -S . -B tree -GNinja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DBLAS=generic -DVERSION=1.0"
)
WITH_PYTHON = '-DBUILD_PYTHON=ON -DPython_EXECUTABLE="$PREFIX/bin/python"'
COMPILE = "ninja -C tree -j$CPU_COUNT"
BLAS = ["libblas 3.9.* *netlib", "libcblas 3.9.* *netlib", "liblapack 3.9.* *netlib"]
META_YAML = Template("""\
package:
  name: libbench
  version: "1.0"
source:
  path: ../source
requirements:
  build:
    - $tools
  host:
    - $blas
test:
  commands:
    - $core_test
outputs:
  - name: libbench
  - name: bench
    script: bindings.sh
    requirements:
      build:
        - $inner_tools
      host:
        - $inner_blas
        - python
        - {{ pin_subpackage("libbench", exact=True) }}
      run:
        - python
        - {{ pin_subpackage("libbench", exact=True) }}
    test:
      imports:
        - bench
      commands:
        - $bindings_test
""").substitute(
    tools="\n    - ".join(TOOLS),
    blas="\n    - ".join(BLAS),
    inner_tools="\n        - ".join(TOOLS),
    inner_blas="\n        - ".join(BLAS),
    core_test=CORE_TEST,
    bindings_test=BINDINGS_TEST,
)


def write(path: Path, content: object) -> None:
    """Settings are written as JSON, which YAML includes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))


def write_source(folder: Path, files: int) -> None:
    """A third of the core's files hold the BLAS's name, and one holds the version."""
    for number in range(1, files + 1):
        macro = "BLAS" if number % 3 == 0 else "VERSION" if number == 2 else ""
        include = f'#include "{macro.lower()}.h"' if macro else ""
        write(
            folder / "core" / f"{number}.cpp",
            CORE_FILE.format(number=number, include=include, suffix=macro),
        )
    write(folder / "module.cpp", MODULE)
    write(folder / "CMakeLists.txt", CMAKE)


def write_spec(
    folder: Path,
    pythons: list[str],
    blas: list[str],
    version: str = "1.0",
    before: str = "true",
    ballast: int = 0,
) -> None:
    defines = {"BLAS": "${{ blas }}", "VERSION": "${{ version }}", "BALLAST": str(ballast)}
    spec = {
        "schema_version": 1,
        "name": "bench",
        "version": version,
        "source": {"path": "source"},
        "matrix": {"python": pythons, "blas": blas},
        "build": {"languages": ["cxx"], "defines": defines},
        "core": {"component": "core", "tests": [{"script": CORE_TEST}]},
        "bindings": {
            "defines": {"BUILD_PYTHON": "ON"},
            "component": "python",
            "before": [before],
            "tests": [{"script": BINDINGS_TEST}],
        },
    }
    write(folder / "megabuild.yaml", spec)


def write_recipe_for_each_python(folder: Path) -> None:
    recipe = {
        "package": {"name": "bench", "version": "1.0"},
        "source": {"path": "../source"},
        "build": {"script": [f"{CONFIGURE} {WITH_PYTHON}", COMPILE, "cmake --install tree"]},
        "requirements": {
            "build": [tool.replace("{{", "${{") for tool in TOOLS],
            "host": ["python", *BLAS],
            "run": ["python"],
        },
        "tests": [
            {"python": {"imports": ["bench"], "pip_check": False}},
            {"script": [CORE_TEST, BINDINGS_TEST]},
        ],
    }
    write(folder / "recipe.yaml", recipe)


def write_conda_build_megabuild(folder: Path) -> None:
    """As in PyTorch, the top level compiles the core and each output reuses its tree."""
    write(folder / "meta.yaml", META_YAML)
    write(folder / "build.sh", f"{CONFIGURE}\n{COMPILE}\ncmake --install tree --component core\n")
    again = f"cmake -S . -B tree -U '*Python*' {WITH_PYTHON}\n{COMPILE}\n"
    write(folder / "bindings.sh", again + "cmake --install tree --component python\n")

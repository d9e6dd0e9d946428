import json
import shutil

import pytest
import yaml
from folders import write
from projects import ROOT, Project

CMAKE = """
# project(commented VERSION 9)
PROJECT(Fast_Graph VERSION 2.10 DESCRIPTION "Graphs: fast (and #1)" LANGUAGES CXX)
option(FG_PYTHON "Bindings" OFF)
option(FG_PYTHON_TESTS "" ON)
option(FG_WITH_CUDA "" OFF)
find_package(BLAS REQUIRED)
find_package(Eigen3 3.4)
find_package(Obscure)
if((FG_WITH_CUDA))
  find_package(CUDAToolkit)
endif()
install(TARGETS graph COMPONENT runtime)
install(DIRECTORY include DESTINATION . COMPONENT headers)
"""
BINDINGS = """
find_package(nanobind CONFIG)
nanobind_add_module(fastgraph module.cpp)
install(TARGETS fastgraph DESTINATION "${FG_SITE_DIR}/x" COMPONENT python)
"""
PYPROJECT = """
[build-system]
requires = [
  "scikit-build-core[pyproject] >=0.10",  # "commented"
  'pybind11', "cmake",
]
build-backend = "scikit_build_core.build"
[project]
name = "My.Solver"
dynamic = ["version"]
requires-python = ">= 3.12.1, <3.14"
license = {text = "MIT"}
dependencies = ["numpy>=1.23", "torch", "tomli; python_version<'3.11'"]
[tool.other]
version = "7"
"""


@pytest.fixture
def init(megabuild, tmp_path):
    def written(files):
        write(tmp_path, files)
        result = json.loads(megabuild("init", tmp_path, "--json").stdout)
        megabuild("generate", tmp_path)
        return yaml.safe_load((tmp_path / "megabuild.yaml").read_text()), result["left_to_do"]

    return written


@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"]
)
def test_a_cmake_project(init, saved):
    files = {
        "CMakeLists.txt": CMAKE,
        "python/CMakeLists.txt": BINDINGS,
        "third_party/z/CMakeLists.txt": "find_package(ZLIB)",
        "LICENSE.txt": "Permission is hereby granted,\nfree of charge, to any person",
    }
    spec, left = init({name: saved(text) for name, text in files.items()})
    assert (spec["name"], spec["version"]) == ("fast_graph", "2.10")
    assert spec["about"] == {
        "summary": "Graphs: fast (and #1)",
        "license": "MIT",
        "license_file": "LICENSE.txt",
    }
    assert (spec["matrix"]["cuda"], spec["matrix"]["blas"]) == (["none", "12.9"], ["generic"])
    assert spec["build"]["defines"] == {
        "FG_PYTHON_TESTS": "OFF",
        "FG_WITH_CUDA": '${{ cuda != "none" }}',
    }
    assert spec["requirements"] == {"host": ["eigen"]}
    assert spec["core"] == {"defines": {"FG_PYTHON": "OFF"}, "component": ["runtime", "headers"]}
    assert spec["bindings"] == {
        "against": "tree",
        "defines": {"FG_PYTHON": "ON", "FG_SITE_DIR": "$SP_DIR"},
        "component": ["python"],
        "requirements": {"host": ["nanobind"]},
        "imports": ["fastgraph"],
    }
    assert left == ["add to 'requirements.host' whichever of these the build needs: obscure"]


def test_a_python_project(init, tmp_path):
    spec, left = init(
        {"pyproject.toml": PYPROJECT, "CMakeLists.txt": "project(x)", "src/solver/__init__.py": ""}
    )
    assert (spec["name"], spec["build"]["system"], spec["about"]["license"]) == (
        "my.solver",
        "wheel",
        "MIT",
    )
    assert spec["requirements"]["host"] == ["scikit-build-core >=0.10", "pybind11"]
    assert (spec["bindings"]["requirements"]["run"], spec["bindings"]["imports"]) == (
        ["numpy >=1.23", "pytorch"],
        ["solver"],
    )
    assert spec["matrix"]["python"] == ["3.12", "3.13"]
    assert left == [
        "fill in the version",
        "fill in 'license' and 'license_file'",
        "the wheel must install the core as a shared library, and none was seen",
        "add to 'bindings.requirements.run' where it applies: tomli; python_version<'3.11'",
    ]
    assert "# TODO: fill in the version\nversion:" in (tmp_path / "megabuild.yaml").read_text()


@pytest.mark.parametrize(
    ("written", "summary"),
    [
        ('"""\nA fast\nsolver"""', "A fast solver"),
        ("'''It's \"fast\"'''", 'It\'s "fast"'),
        (r'"A \"fast\" solver # 1 \\"', 'A "fast" solver # 1 \\'),
        ('"""A so\\\nlver"""', "A solver"),
    ],
)
@pytest.mark.parametrize("file", ["pyproject.toml", "setup.py"])
def test_every_kind_of_string_is_read(init, file, written, summary):
    text = f'readme = """\nname = "wrong"\n"""\ndescription = {written}\nname = "right"\n'
    start = "[project]\n" if file == "pyproject.toml" else ""
    spec, _ = init({file: start + text, "CMakeLists.txt": "project(x)"})
    assert (spec["name"], spec["about"]["summary"]) == ("right", summary)


def test_toml_s_other_spellings_of_a_table_are_read(init):
    text = """
        build-system = {requires = ["nanobind"], "build-backend" = "scikit_build_core.build"}
        project.name = "dotted"
        project.license.text = "MIT"
    """
    spec, _ = init({"pyproject.toml": text, "CMakeLists.txt": "project(x)"})
    assert (spec["name"], spec["about"]["license"]) == ("dotted", "MIT")
    assert "nanobind" in spec["requirements"]["host"]


def test_faulty_toml_is_refused_with_its_line(megabuild, tmp_path):
    write(tmp_path, {"pyproject.toml": '[project]\nname = "a"\nname = "b"\n'})
    errors = megabuild("init", tmp_path, status=2).stderr
    assert "pyproject.toml:3: error: this is not valid TOML" in errors


def test_options_keep_their_sense_and_every_installed_file_has_a_package(init):
    options = ["S_DISABLE_CUDA", "S_NO_PYTHON", "S_SKIP_TESTS", "S_USE_LATEST_SOLVER"]
    rest = """
        project(s C)
        enable_language(Fortran)
        find_package(CUDAToolkit)
        find_library(MATH NAMES cblas)
        pybind11_add_module(m m.cpp)
        install(TARGETS s LIBRARY COMPONENT runtime ARCHIVE COMPONENT dev)
        install(EXPORT s DESTINATION lib)
        install(TARGETS m COMPONENT python)
    """
    spec, _ = init({"CMakeLists.txt": "".join(f'option({name} "")\n' for name in options) + rest})
    assert spec["build"]["defines"] == {
        "S_SKIP_TESTS": "ON",
        "S_DISABLE_CUDA": '${{ cuda == "none" }}',
    }
    assert spec["build"]["languages"] == ["c", "fortran"]
    assert spec["matrix"]["blas"] == ["generic"]
    assert spec["core"] == {
        "defines": {"S_NO_PYTHON": "ON"},
        "component": ["runtime", "dev", "Unspecified"],
    }
    assert spec["bindings"]["defines"] == {"S_NO_PYTHON": "OFF"}


def test_an_extension_beside_a_cmake_library(init):
    setup = """setup(name="vision", version='0.3',
        ext_modules=extensions(), install_requires=["pillow"])"""
    spec, _ = init({"setup.py": setup, "CMakeLists.txt": "project(x)\ninstall(TARGETS x)"})
    assert (spec["name"], spec["version"], spec["build"]["system"]) == ("vision", "0.3", "cmake")
    assert (spec["bindings"]["system"], spec["bindings"]["against"]) == ("wheel", "installed")
    assert spec["bindings"]["requirements"] == {"host": ["setuptools"], "run": ["pillow"]}


def test_nothing_is_replaced_or_invented(megabuild, tmp_path):
    assert "there is no CMakeLists.txt" in megabuild("init", tmp_path, status=2).stderr
    write(tmp_path, {"CMakeLists.txt": CMAKE, "megabuild.yaml": "mine"})
    assert "there is a spec already" in megabuild("init", tmp_path, status=2).stderr
    assert (tmp_path / "megabuild.yaml").read_text() == "mine"


@pytest.mark.slow
def test_the_first_spec_for_minitorch_builds(megabuild, tmp_path):
    project = Project(tmp_path)
    shutil.copytree(ROOT / "recipes" / "minitorch" / "source", project.feedstock)
    megabuild("init", project.feedstock)
    report = project.build("--only=cuda=none", "--only=python=3.13")
    assert report.names("done") == ["core", "test core", "bindings 3.13", "test bindings 3.13"]


def test_a_licence_in_another_encoding_is_named(megabuild, tmp_path):
    write(tmp_path, {"CMakeLists.txt": CMAKE})
    (tmp_path / "LICENSE").write_bytes(
        "© 2020. Permission is hereby granted, free of charge".encode("latin-1")
    )
    megabuild("init", tmp_path)
    about = yaml.safe_load((tmp_path / "megabuild.yaml").read_text())["about"]
    assert (about["license"], about["license_file"]) == ("MIT", "LICENSE")

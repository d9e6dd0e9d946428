import json
import shutil

import pytest
import yaml
from folders import write
from projects import ROOT, Project, new_repository, run

CMAKE = """
# project(commented VERSION 9)
PROJECT(Fast_Graph VERSION 2.10 DESCRIPTION "Graphs: fast (and #1)" LANGUAGES CXX)
option(FG_PYTHON "Bindings" OFF)
option(FG_PYTHON_TESTS "" ON)
option(FG_WITH_CUDA "" OFF)
option(FG_OPENCL_GPU "" OFF)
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
    assert left == [
        "add whichever of these the build needs to 'requirements', "
        "a library under 'host' and a program under 'build': obscure"
    ]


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
        ["numpy >=1.23", "pytorch", {"if": 'match(python, "<3.11")', "then": "tomli"}],
        ["solver"],
    )
    assert spec["matrix"]["python"] == ["3.12", "3.13"]
    assert spec["core"] is False
    assert left == ["fill in the version", "fill in 'license' and 'license_file'"]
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


def test_bindings_in_a_subfolder_and_a_version_in_a_file(init):
    spec, left = init(
        {
            "CMakeLists.txt": """
                file(STRINGS "VERSION.txt" NUMBER)
                project(pieces VERSION ${NUMBER})
                install(TARGETS pieces)""",
            "VERSION.txt": "0.4.2\r\n",
            "python/setup.py": 'setup(name="pieces", license="Apache")  # asks pkg-config',
            "LICENSE": "Apache License, Version 2.0",
            "python/src/pieces/__init__.py": "",
        }
    )
    assert (spec["version"], spec["about"]["license"]) == ("0.4.2", "Apache-2.0")
    assert spec["bindings"] == {
        "system": "wheel",
        "against": "installed",
        "source_dir": "python",
        "requirements": {"build": ["pkg-config"], "host": ["setuptools"]},
        "imports": ["pieces"],
    }
    assert any("python/ links to the installed core" in task for task in left)


def test_setuptools_scm_gets_the_version_that_git_has(init, tmp_path):
    git = new_repository(tmp_path)
    run(*git, "commit", "--allow-empty", "-m", "first")
    run(*git, "tag", "v3.1.4")
    text = '[build-system]\nrequires = ["setuptools-scm>=8"]\n[project]\nname = "tagged"\n'
    spec, _ = init({"pyproject.toml": text})
    assert spec["version"] == "3.1.4"
    assert spec["build"]["env"] == {"SETUPTOOLS_SCM_PRETEND_VERSION": "$PKG_VERSION"}
    assert "setuptools_scm >=8" in spec["requirements"]["host"]


def test_markers_become_conditions(init):
    conditions = {
        "sys_platform == 'win32'": "win",
        "platform_system != 'Darwin' and python_version >= '3.12'": (
            'not osx and match(python, ">=3.12")'
        ),
        "'3.13' > python_version or os_name == 'nt'": 'match(python, "<3.13") or win',
        "platform_machine == 'aarch64'": "aarch64",
    }
    needs = [f"a; {marker}" for marker in conditions]
    needs += [
        "b; extra == 'docs'",
        "c; implementation_name == 'cpython'",
        "d; platform_release>'5'",
    ]
    spec, left = init({"pyproject.toml": f'[project]\nname="x"\ndependencies={json.dumps(needs)}'})
    assert spec["bindings"]["requirements"]["run"] == [
        *({"if": condition, "then": "a"} for condition in conditions.values()),
        "c",
    ]
    assert "add to 'bindings.requirements.run' where it applies: d; platform_release>'5'" in left


@pytest.mark.parametrize(
    ("file", "version", "is_old"),
    [
        ("CMakeLists.txt", "3.1", True),
        ("CMakeLists.txt", "3.10", False),
        ("CMakeLists.txt", "3.1...3.20", False),
        ("third_party/z/CMakeLists.txt", "2.8.12", True),
    ],
)
def test_a_minimum_that_cmake_4_refuses_is_raised(init, file, version, is_old):
    spec, _ = init(
        {"CMakeLists.txt": "project(x)", file: f"cmake_minimum_required(VERSION {version})"}
    )
    assert spec["build"].get("env") == ({"CMAKE_POLICY_VERSION_MINIMUM": "3.5"} if is_old else None)


@pytest.mark.parametrize(("provider", "presets"), [("internal", None), ("package", ["protobuf"])])
def test_protobuf_s_preset_is_only_for_a_project_that_takes_the_package(init, provider, presets):
    text = f"""
        project(x)
        set(X_PROTOBUF "{provider}" CACHE STRING "")
        if(X_PROTOBUF STREQUAL "package")
          find_package(Protobuf REQUIRED)
        endif()
        find_package(absl REQUIRED)
        pkg_check_modules(L REQUIRED liblz4)
    """
    spec, left = init({"CMakeLists.txt": text})
    assert spec.get("presets") == presets
    assert spec["requirements"]["host"] == ["libabseil", "lz4-c"]
    assert any("conda-forge's libprotobuf" in task for task in left) == (presets is None)


def test_an_autotools_project(init):
    text = """
        dnl AC_INIT([wrong], [9])
        AC_INIT([Tidy Sums], [1.7], [bugs@example.org], [tidysums])
        AC_PROG_CC
        AC_CHECK_LIB([z], [inflate])
        AC_CHECK_LIB([m], [cos])
    """
    spec, _ = init({"configure.ac": text})
    assert (spec["name"], spec["version"]) == ("tidysums", "1.7")
    assert spec["build"] == {
        "system": "script",
        "languages": ["c"],
        "script": [
            "autoreconf --install",
            './configure --prefix="$PREFIX"',
            "make",
            "make install",
        ],
    }
    assert spec["requirements"]["host"] == ["zlib"]


def test_a_meson_project(init):
    spec, _ = init(
        {
            "meson.build": """
                project('waves', 'cpp', version: '2.0', license: 'MIT')
                zstd = dependency('libzstd')  # dependency('zlib')
                library('waves', 'waves.cpp', install: true)
                py.extension_module('waves', 'module.cpp', install: true)""",
            "meson.options": "option('python', type: 'feature')\noption('tests', type: 'boolean')",
        }
    )
    assert (spec["name"], spec["version"], spec["requirements"]["host"]) == (
        "waves",
        "2.0",
        ["zstd"],
    )
    assert spec["build"] == {"system": "meson", "defines": {"tests": "false"}}
    assert spec["core"]["defines"] == {"python": "disabled"}
    assert spec["bindings"]["defines"] == {"python": "enabled"}


def test_a_rust_program(init):
    manifest = '[package]\nname = "finder"\nversion = "0.2.0"\n[dependencies]\nlibz-sys = "1"'
    spec, _ = init({"Cargo.toml": manifest, "Cargo.lock": "", "src/main.rs": ""})
    assert spec["build"]["languages"] == ["c", "rust"]
    assert "cargo install --locked" in spec["build"]["script"][0]
    assert spec["core"] == {"name": "finder", "tests": [{"package_contents": {"bin": ["finder"]}}]}
    assert spec["requirements"]["host"] == ["zlib"]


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


def test_a_licence_that_the_gpl_overrules_is_left_to_the_user(megabuild, tmp_path):
    terms = "The whole is under the GNU Lesser General\nPublic License. Of the rest: "
    permission = "Permission is hereby granted, free of charge"
    write(tmp_path, {"CMakeLists.txt": CMAKE, "COPYING": terms + permission})
    megabuild("init", tmp_path)
    text = (tmp_path / "megabuild.yaml").read_text()
    assert "license" not in yaml.safe_load(text)["about"]
    assert "TODO: fill in 'license'" in text


@pytest.mark.parametrize("default", ["ON", "OFF"])
def test_a_language_counts_only_if_the_default_build_uses_it(megabuild, tmp_path, default):
    optional = f'option(OLD "" {default})\nif(OLD)\nenable_language(Fortran)\nendif()\n'
    write(tmp_path, {"CMakeLists.txt": CMAKE + optional})
    megabuild("init", tmp_path)
    assert ("fortran" in (tmp_path / "megabuild.yaml").read_text()) == (default == "ON")

import json

import pytest
from folders import contents
from projects import ROOT, Project, Tiny

RECIPES = sorted(path.parent for path in (ROOT / "recipes").glob("*/megabuild.yaml"))


@pytest.fixture
def minitorch(tmp_path):
    return Project(tmp_path, ROOT / "recipes" / "minitorch")


def jobs_of(megabuild, project, *arguments):
    return {
        job["name"]: job
        for job in json.loads(megabuild("matrix", project.feedstock, "--json", *arguments).stdout)[
            "jobs"
        ]
    }


def rendered(project, *arguments):
    outputs = json.loads(project.build_with_engine_alone("--render-only", *arguments).stdout)
    return [output["recipe"] for output in outputs]


@pytest.mark.parametrize("folder", RECIPES, ids=lambda path: path.name)
def test_the_shipped_recipes_are_current(megabuild, folder):
    megabuild("generate", folder, "--check", status=0)


def test_the_matrix_leaves_out_what_is_excluded_or_impossible(megabuild, minitorch):
    assert list(jobs_of(megabuild, minitorch)) == [
        "linux-64_cpu_generic",
        "linux-64_cpu_mkl",
        "linux-64_cuda129_generic",
        "linux-64_cuda129_mkl",
        "linux-aarch64_cpu_openblas",
        "linux-aarch64_cuda129_openblas",
        "osx-arm64_cpu_generic",
        "win-64_cpu_mkl",
        "win-64_cuda129_mkl",
    ]


def test_an_exclusion_can_take_one_python_from_one_job(megabuild, minitorch):
    minitorch.change(
        matrix={
            "platform": ["linux-64"],
            "exclude": [{"cuda": "12.9", "python": ["3.11", "3.14t"]}],
        }
    )
    jobs = jobs_of(megabuild, minitorch, "--only=blas=mkl")
    assert {
        name: [package["python"] for package in job["packages"]] for name, job in jobs.items()
    } == {
        "linux-64_cpu_mkl": [None, "3.11", "3.12", "3.13", "3.14t", None],
        "linux-64_cuda129_mkl": [None, "3.12", "3.13", None],
    }


def test_an_axis_of_true_and_false_is_a_switch(tmp_path):
    project = Tiny(tmp_path)
    project.change(
        matrix={"fast": [True, False], "exclude": [{"fast": True, "python": "3.12"}]},
        build={"defines": {"FLAVOR": {"if": "fast", "then": "quick", "else": "slow"}}},
    )
    recipes = rendered(project)
    scripts = {
        recipe["build"]["string"].split("_h")[0]: str(recipe["staging_caches"])
        for recipe in recipes
    }
    assert {name: "quick" in script for name, script in scripts.items()} == {
        "fast_true": True,
        "fast_true_py313": True,
        "fast_false": False,
        "fast_false_py312": False,
        "fast_false_py313": False,
    }
    planned = {stage["package"] for stage in project.build("--dry-run").values()}
    assert planned == {
        f"linux-64/{recipe['package']['name']}-1.0-{recipe['build']['string']}.conda"
        for recipe in recipes
    }


def test_versions_stay_text(megabuild, tmp_path):
    project = Tiny(tmp_path)
    project.replace("megabuild.yaml", '["3.12", "3.13"]', "[3.10]\n  level: [1.10, 1.1]")
    project.replace("megabuild.yaml", '"1.0"', "1.10")
    jobs = jobs_of(megabuild, project)
    assert list(jobs) == ["linux-64_level_1.10", "linux-64_level_1.1"]
    planned = {
        (package["version"], package["build"])
        for job in jobs.values()
        for package in job["packages"]
    }
    assert planned == {
        (recipe["package"]["version"], recipe["build"]["string"]) for recipe in rendered(project)
    }
    assert {version for version, _ in planned} == {"1.10"}


@pytest.mark.parametrize("platform", ["linux-64", "linux-aarch64", "osx-arm64", "win-64"])
def test_the_engine_names_the_packages_as_the_matrix_does(megabuild, minitorch, platform):
    jobs = jobs_of(megabuild, minitorch, f"--only=platform={platform}").values()
    recipes = rendered(minitorch, "--target-platform", platform, "--build-platform", platform)
    assert sorted(
        (package["name"], package["build"]) for job in jobs for package in job["packages"]
    ) == sorted((recipe["package"]["name"], recipe["build"]["string"]) for recipe in recipes)
    assert all(recipe["tests"] for recipe in recipes)


def test_the_solver_is_led_to_cuda_and_then_mkl(minitorch):
    cores = [
        recipe for recipe in rendered(minitorch) if recipe["package"]["name"] == "libminitorch"
    ]
    cores.sort(key=lambda recipe: recipe["build"]["number"])
    assert [recipe["build"]["string"].split("_h")[0] for recipe in cores] == [
        "cpu_generic",
        "cpu_mkl",
        "cuda129_generic",
        "cuda129_mkl",
    ]
    assert ["__cuda" in recipe["requirements"].get("run", []) for recipe in cores] == [
        False,
        False,
        True,
        True,
    ]
    assert "minitorch-gpu <0.0a0" in cores[1]["requirements"]["run_constraints"]
    assert "minitorch-cpu <0.0a0" in cores[2]["requirements"]["run_constraints"]


def test_only_outputs_that_need_the_tree_get_a_copy(minitorch):
    def inheriting():
        return {
            recipe["package"]["name"]
            for recipe in rendered(minitorch)
            if recipe.get("inherits_from")
        }

    assert inheriting() == {"libminitorch", "minitorch"}
    minitorch.change(bindings={"against": "installed"})
    assert inheriting() == {"libminitorch"}


@pytest.mark.parametrize(
    "text",
    [
        "a: b # c",
        "say \"hi\" \\ 'there'",
        "{% raw %} {# x #} #{{ y }}",
        "two\nlines",
        "né 日本",
        "- [x]",
        "007",
        "~",
    ],
)
def test_a_users_text_reaches_the_stage_as_it_is(tmp_path, text):
    project = Tiny(tmp_path)
    project.change(build={"defines": {"FLAVOR": text}}, about={"summary": text})
    recipe = rendered(project)[0]
    script = recipe["staging_caches"][0]["build"]["script"]["content"]
    call = next(line for line in script if "FLAVOR" in line)
    assert eval(call.replace("stage.define", "")) == ("FLAVOR", text)
    assert recipe["about"]["summary"] == text


def test_a_spec_saved_on_windows_gives_the_same_recipe(megabuild, minitorch):
    spec = minitorch.feedstock / "megabuild.yaml"
    for path in (spec, *(minitorch.feedstock / "recipe").glob("*.yaml")):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    before = contents(minitorch.feedstock)
    megabuild("generate", minitorch.feedstock)
    assert contents(minitorch.feedstock) == before


@pytest.mark.parametrize(
    ("name", "old", "new", "key"),
    [
        ("recipe.yaml", "BSD-3-Clause", "MIT", "'about.license'"),
        ("recipe.yaml", "- pybind11", "- nanobind", "'bindings.requirements.host'"),
        ("conda_build_config.yaml", "3.11.* *_cpython", "3.10.* *_cpython", "'matrix.python'"),
    ],
)
def test_an_edited_file_is_kept_until_forced(megabuild, minitorch, name, old, new, key):
    generated = contents(minitorch.feedstock)
    minitorch.replace(f"recipe/{name}", old, new)
    edited = contents(minitorch.feedstock)
    message = megabuild("generate", minitorch.feedstock, status=2).stderr
    assert [part for part in (old, new, key, "--force") if part not in message] == []
    assert contents(minitorch.feedstock) == edited
    megabuild("generate", minitorch.feedstock, "--force")
    assert contents(minitorch.feedstock) == generated


def test_an_edit_is_accepted_once_the_spec_agrees(megabuild, minitorch):
    for name in ("recipe/recipe.yaml", "megabuild.yaml"):
        minitorch.replace(name, 'version: "1.0"', 'version: "1.1"')
    megabuild("generate", minitorch.feedstock)
    minitorch.change(version="1.2")
    megabuild("generate", minitorch.feedstock)
    assert 'version: "1.2"' in (minitorch.feedstock / "recipe" / "recipe.yaml").read_text()


def test_a_hand_written_recipe_is_never_replaced(megabuild, minitorch):
    recipe = minitorch.feedstock / "recipe" / "recipe.yaml"
    recipe.write_text("package: {name: mine}\n")
    for options in ((), ("--force",)):
        message = megabuild("generate", minitorch.feedstock, *options, status=2).stderr
        assert "megabuild did not write this file" in message
    megabuild("generate", minitorch.feedstock, "--check", status=1)
    assert recipe.read_text() == "package: {name: mine}\n"


def test_explain_gives_the_line_of_each_value(megabuild, minitorch):
    lines = (minitorch.feedstock / "megabuild.yaml").read_text().splitlines()
    for key in ("python", "blas"):
        line = next(number for number, text in enumerate(lines, 1) if text.startswith(f"  {key}:"))
        assert (
            f"megabuild.yaml:{line}"
            in megabuild("matrix", minitorch.feedstock, "--explain", key).stdout
        )


def test_what_the_core_did_to_the_source_is_not_done_again(tmp_path):
    tiny = Tiny(tmp_path)
    tiny.change(build={"before": "rm -r vendored"})
    assert ["rm -r vendored" in str(output["build"]["script"]) for output in rendered(tiny)] == [
        False
    ] * 3
    assert "rm -r vendored" in str(rendered(tiny)[0]["staging_caches"])
    tiny.change(bindings={"against": "installed"})
    assert ["rm -r vendored" in str(output["build"]["script"]) for output in rendered(tiny)] == [
        False,
        True,
        True,
    ]


def test_a_number_keeps_its_leading_zeros(tmp_path):
    tiny = Tiny(tmp_path)
    tiny.replace(
        "megabuild.yaml",
        "matrix:",
        "context: {rev: 0012389}\nabout: {summary: 'at ${{ rev }}'}\nmatrix:",
    )
    assert rendered(tiny)[0]["about"]["summary"] == "at 0012389"


def test_true_may_have_a_capital(megabuild, minitorch):
    minitorch.replace("megabuild.yaml", "metapackages: true", "metapackages: True")
    megabuild("generate", minitorch.feedstock, "--check")


def test_an_escape_that_gives_no_utf8_still_gives_a_hash(megabuild, tmp_path):
    tiny = Tiny(tmp_path)
    tiny.replace("megabuild.yaml", "matrix:", 'pins: {offset: "1\\_"}\nmatrix:')
    assert list(jobs_of(megabuild, tiny)) == ["linux-64"]


def test_a_condition_may_ask_for_windows(tiny):
    tiny.change(
        requirements={"run": [{"if": "is_windows(target_platform)", "then": "tbb", "else": "zlib"}]}
    )
    assert "zlib" in rendered(tiny)[0]["requirements"]["run"]


def test_only_modules_that_megabuild_wrote_are_removed(megabuild, tiny):
    modules = tiny.feedstock / "recipe" / "megabuild_stage"
    tiny.change(
        bindings={"system": "wheel", "against": "installed", "component": None},
    )
    megabuild("generate", tiny.feedstock)
    for name in ("my_copy.py", "stages.py"):
        (modules / name).write_bytes((modules / "wheel_layout.py").read_bytes())
    (modules / "latin1.py").write_bytes(b"# \xe9\n")
    tiny.replace("recipe/megabuild_stage/wheel_plugin.py", "import os", "import os  # mine")
    tiny.change(bindings={"system": None})
    megabuild("generate", tiny.feedstock)
    assert [path.name for path in modules.glob("wheel_*")] == ["wheel_plugin.py"]
    assert not (modules / "stages.py").exists()
    assert (modules / "my_copy.py").exists()
    assert (modules / "latin1.py").exists()


def test_each_key_that_the_core_reads_is_in_its_hash(tiny):
    """Later engines add the staging output's keys, so only then do all name the packages alike."""
    pins = {
        "CONDA_BUILD_SYSROOT": "/sdk",
        "rust_compiler": "rust",
        "rust_compiler_version": "1.80.1",
    }
    pins |= {"fmt": "12.1.0", "cdt_name": "conda"}
    tiny.change(
        matrix={"cuda": ["12.9"], "blas": ["mkl"], "mode": ["fast"]},
        pins=pins,
        core={
            "defines": {"FMT": "${{ fmt }}"},
            "requirements": {"build": ["${{ compiler('rust') }}", "${{ cdt('mesa') }}"]},
        },
    )
    outputs = json.loads(tiny.build_with_engine_alone("--render-only").stdout)
    assert len(outputs) == 3
    for output in outputs:
        variant = output["build_configuration"]["variant"]
        assert {key: variant.get(key) for key in pins} == pins
        assert {"cuda_compiler", "cuda_compiler_version", "blas_impl", "mode"} <= set(variant)
        staging = output["recipe"]["staging_caches"][0]
        assert staging["build"]["script"]["env"]["CONDA_BUILD_SYSROOT"] == "/sdk"


def test_the_core_is_told_its_package_whatever_the_engine_sets(megabuild, tiny):
    tiny.change(version="1.10", build={"number": 3})
    assert rendered(tiny)[0]["staging_caches"][0]["build"]["script"]["env"] == {
        "PYTHONDONTWRITEBYTECODE": "1",
        "PKG_NAME": "libtiny",
        "PKG_VERSION": "1.10",
        "PKG_BUILDNUM": "3",
    }
    tiny.change(build={"defines": {"TAG": "${PKG_BUILD_STRING}"}})
    assert "is not known while" in megabuild("generate", tiny.feedstock, status=2).stderr

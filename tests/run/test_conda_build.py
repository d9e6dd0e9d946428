"""One process of conda-build serves many questions. Each must get its own answer."""

import os

import pytest
from folders import write
from projects import Project, add_package, processes_of, run

pytestmark = pytest.mark.slow

META_YAML = """
package: {name: note, version: "1"}
build:
  skip: true  # [not linux]
requirements:
  host:
    - flavour
"""


def feedstock(tmp_path, recipe=META_YAML, variants="flavour: ['1', '2']"):
    project = Project(tmp_path)
    project.channels = [tmp_path / "dependencies"]
    files = {
        "conda-forge.yml": "{}\n",
        "pinning.yaml": f"{variants}\nchannel_sources: {project.channels[0].as_uri()}\n",
        "recipe/meta.yaml": recipe,
    }
    write(project.feedstock, files)
    for version in "1.0", "2.0":
        add_package(project.channels[0], "flavour", version, {"flavour.txt": version})
    return project, ("--jobs=2", f"--exclusive-config-file={project.feedstock / 'pinning.yaml'}")


def questions(project):
    lines = (project.output / "logs/megabuild.log").read_text().splitlines()
    return [line.split("conda-build to ")[1] for line in lines if "asking conda-build" in line]


def test_jobs_share_a_process_and_each_keeps_its_own_answer(tmp_path):
    project, options = feedstock(tmp_path)
    assert len(project.build(*options, "--no-test").names("done")) == 2
    assert questions(project) == ["render 2 jobs"]
    assert project.build(*options, "--no-test").names("done") == []
    assert questions(project) == ["render 2 jobs", "solve 2 jobs"]

    add_package(project.channels[0], "flavour", "2.1", {"flavour.txt": "2.1"})
    ((stage, reason),) = project.reasons(*options).items()
    assert (stage, "flavour" in reason) == ("linux_64_flavour2 build", True)
    assert processes_of(project) == {}


def test_a_job_does_not_get_the_solve_of_another_cuda(tmp_path):
    recipe = META_YAML + "about:\n  summary: for {{ cuda_compiler_version }}\n"
    project, options = feedstock(tmp_path, recipe, "cuda_compiler_version: ['12.9', '13.0']")
    add_package(project.channels[0], "flavour", "3.0", {"flavour.txt": ""}, ["__cuda >=13"])
    assert len(project.build(*options, "--no-test").names("done")) == 2
    assert project.reasons(*options) == {}

    add_package(project.channels[0], "flavour", "3.1", {"flavour.txt": ""}, ["__cuda >=13"])
    assert list(project.reasons(*options)) == ["linux_64_cuda_compiler_version13.0 build"]


def test_the_channels_of_a_condarc_reach_neither_the_build_nor_its_solve(tmp_path):
    project, options = feedstock(tmp_path, META_YAML + "    - extra\n", "flavour: ['1']")
    add_package(project.channels[0], "extra", "1", {"extra.txt": ""})
    other = tmp_path / "other"
    add_package(other, "extra", "2", {"extra.txt": ""})
    write(tmp_path, {"condarc": f"channels: [{other.as_uri()}]\nchannel_priority: disabled\n"})
    env = os.environ | {"CONDARC": str(tmp_path / "condarc")}
    assert project.build(*options, "--no-test", env=env).names("done") == ["build"]
    (log,) = (project.output / "logs").glob("*_build.log")
    assert "- extra 1 " in log.read_text()

    add_package(other, "extra", "3", {"extra.txt": ""})
    assert project.build(*options, "--no-test", env=env).names("done") == []


def test_the_modules_of_a_setup_py_reach_no_other_render(tmp_path):
    recipe = "{% set data = load_setup_py_data() %}\nsource: {path: '../source{{ flavour }}'}"
    recipe += META_YAML.replace('"1"', '"{{ data.get("version", 0) }}"')
    project, options = feedstock(tmp_path, recipe)
    files = {
        "setup.py": "import setuptools, own\nsetuptools.setup(version=own.version())\n",
        "own.py": "def version():\n    return open(__file__[:-2] + 'txt').read()\n",
    }
    for flavour in "12":
        write(project.feedstock / f"source{flavour}", files | {"own.txt": f"{flavour}.5"})
    project.build(*options, "--no-test")
    assert sorted(entry["version"] for entry in project.index().values()) == ["1.5", "2.5"]
    assert project.reasons(*options, "--job=linux_64_flavour2") == {}


def test_outputs_keep_their_order_from_run_to_run_and_tests_get_no_seed(tmp_path):
    recipe = """
package: {name: both, version: "1"}
build:
  skip: true  # [not linux]
outputs:
  - name: low
    requirements:
      host:
        - flavour
  - name: high
    requirements:
      host:
        - {{ pin_subpackage("low", exact=True) }}
    test:
      commands:
        - test -z "${PYTHONHASHSEED-}${MEGABUILD_SEED-}"
"""
    project, options = feedstock(tmp_path, recipe)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONHASHSEED"}
    project.build(*options, env=env)
    assert [project.build(*options, env=env).names("done") for _ in range(5)] == [[]] * 5


def test_a_later_job_s_refusal_names_that_job(tmp_path):
    recipe = (
        META_YAML
        + "extra:\n  data: {{ load_file_data('missing.json') if flavour == '2' else '' }}\n"
    )
    project, options = feedstock(tmp_path, recipe)
    refusal = run(*project.command(*options), status=2).stderr
    assert "in the job linux_64_flavour2, conda-build cannot render this" in refusal


@pytest.mark.parametrize("option", ["--build-root", "--temp-dir"])
def test_conda_build_gets_no_folder_that_reads_as_a_token(tmp_path, option):
    project, options = feedstock(tmp_path)
    command = [word for word in project.command(*options) if not str(word).startswith(option)]
    refusal = run(*command, f"{option}={tmp_path / 't' / 'below'}", status=2).stderr
    assert f"choose another place with {option}" in refusal

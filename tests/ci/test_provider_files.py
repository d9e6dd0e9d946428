"""What rerender writes for the providers, and whose files it leaves alone."""

import json
import os
import shutil
from pathlib import Path

import jinja2
import pytest
import yaml
from ci_checks import check_dependencies, github_entries, providers, validate, workflow
from ci_feedstocks import Feedstock
from ci_services import azure_jobs
from folders import contents, write
from projects import PROGRAM, ROOT, Project, new_repository, run

SOURCE = ("--tool-source", "https://example.org/tools")
SMITHY = (
    "# This file was generated automatically from conda-smithy. To update this configuration,\n"
)
WORKFLOW = ".github/workflows/conda-build.yml"
CORPUS = Path(os.environ.get("MEGABUILD_CORPUS", ROOT.parent / "shared" / "corpus"))
EVERY_KEY = {
    "azure": {
        "max_parallel": 1,
        "free_disk_space": ["apt", "docker"],
        "settings_linux": {
            "swapfile_size": "8GiB",
            "timeoutInMinutes": 100,
            "pool": {"name": "big", "demands": ["a"]},
        },
        "settings_win": {
            "variables": {"CONDA_BLD_PATH": "C:\\\\bld\\\\", "SET_PAGEFILE": "True", "OWN": "a b"}
        },
    },
    "github_actions": {
        "timeout_minutes": 1440,
        "triggers": ["push", "workflow_dispatch"],
        "max_parallel": 3,
    },
    "provider": {
        "linux_64": "azure",
        "win_64": "azure",
        "osx_64": "github_actions",
        "win_arm64": "github_actions",
    },
    "build_platform": {"osx_arm64": "osx_64"},
    "workflow_settings": {
        "store_build_artifacts": [
            {"os": "osx", "value": True},
            {"platform": ["osx_arm64"], "value": False},
        ],
        "resize_partitions": True,
    },
    "choco": ["one"],
    "clone_depth": 0,
    "conda_forge_output_validation": True,
    "secrets": ["EXTRA"],
    "test": "native",
    "upload_on_branch": "v1+x",
}


def script_values(feedstock, job):
    """What the job's script knows of a job."""
    text = (feedstock.folder / ".scripts/megabuild-job.sh").read_text()
    names = [
        "name",
        "budget",
        "no_test",
        "stores",
        "uploads",
        "on_forge",
        "free_disk_space",
        "pagefile",
        "build_root",
        "image",
    ]
    part = text[text.index("image=''") : text.index("\nesac") + 5]
    words = " ".join(f'"${name}"' for name in names)
    printed = run("bash", "-c", f'job=$1\n{part}\nprintf "%s\\0" {words}', "-", job).stdout
    return dict(zip(names, printed.split("\0"), strict=False))


def test_files_pass_the_validators_and_a_second_rerender_changes_nothing(tmp_path):
    projects = [
        Project(tmp_path / spec.parent.name, spec.parent)
        for spec in ROOT.glob("recipes/*/megabuild.yaml")
    ]
    projects = [project for project in projects if project.folder.name != "pytorch"]
    for name, settings in {
        "all": {
            "fan_out": True,
            "cache": "redis://cache.example",
            "gpu_runners": {"linux-64": ["self-hosted"]},
        },
        "tests": {
            "fan_out": "tests",
            "provider": "azure",
            "continuations": 0,
            "upload_to": "s3://bucket/channel",
        },
    }.items():
        projects.append(Project(tmp_path / name, ROOT / "recipes" / "minitorch"))
        projects[-1].change(ci=settings | {"tool_source": "git+https://example.org/megabuild@v1"})
    for project in projects:
        run(PROGRAM, "rerender", project.feedstock)
        assert "up to date" in run(PROGRAM, "rerender", project.feedstock, "--check").stdout
        assert not [
            path for path, text in contents(project.feedstock).items() if bytes(tmp_path) in text
        ]
    by_hand = Feedstock(
        tmp_path / "hand", files={"recipe/yum_requirements.txt": "libX11\n"}, **EVERY_KEY
    )
    by_hand.rerender(*SOURCE)
    by_hand.rerender("--check")
    validate([by_hand.folder, *(project.feedstock for project in projects)])


@pytest.mark.slow
@pytest.mark.skipif(
    not CORPUS.is_dir(), reason="needs the corpus of feedstocks; set MEGABUILD_CORPUS"
)
def test_real_feedstocks_get_valid_files_and_their_providers(tmp_path):
    pinning = CORPUS / "pinning" / "conda_build_config.yaml"
    folders = [
        Project(tmp_path / "spec", spec.parent).feedstock
        for spec in ROOT.glob("recipes/pytorch/megabuild.yaml")
    ]
    for case in sorted(CORPUS.glob("cases/*")):
        folders.append(
            shutil.copytree(case / "input", tmp_path / case.name, copy_function=shutil.copyfile)
        )
    for folder in folders:
        run("chmod", "-R", "u+w", folder)
        run(PROGRAM, "rerender", folder, "-e", pinning, "--adopt", *SOURCE)
        run(PROGRAM, "rerender", folder, "-e", pinning, "--check")
        case = CORPUS / "cases" / folder.name / "case.json"
        if case.exists() and (expected := json.loads(case.read_text()).get("providers")):
            assert providers(folder) == expected, folder.name
    validate(folders)


def test_conda_forge_keys_reach_the_jobs(tmp_path):
    feedstock = Feedstock(tmp_path, **EVERY_KEY)
    assert feedstock.warnings(*SOURCE) == []
    github, azure = workflow(feedstock.folder), azure_jobs(feedstock.folder)
    assert github[True] == {"push": {"branches": ["v1\\+x"]}, "workflow_dispatch": None}
    assert github["jobs"]["build"]["strategy"]["max-parallel"] == 3
    assert (
        workflow(feedstock.folder, "megabuild-job.yml")["jobs"]["build"]["timeout-minutes"] == 1440
    )
    assert github_entries(feedstock.folder)["osx_arm64_zlib1.2"]["runner"] == ["macos-15-intel"]
    linux = azure["linux_64_zlib1_2"]
    assert (linux["pool"], linux["timeoutInMinutes"]) == ({"name": "big", "demands": ["a"]}, "100")
    assert azure["linux_64_zlib1_3"]["dependsOn"] == ["linux_64_zlib1_2_result"]
    assert azure["win_64_zlib1_2"]["variables"]["OWN"] == "a b"

    expected = {
        "linux_64_zlib1_2": {
            "budget": "4500",
            "pagefile": "8",
            "free_disk_space": "max",
            "on_forge": "1",
        },
        "win_64_zlib1_2": {"build_root": "C:\\bld\\", "pagefile": "16", "image": "", "stores": ""},
        # A hosted runner stops after six hours, whatever the timeout.
        "osx_64_zlib1_2": {"budget": "19800", "stores": "1", "no_test": ""},
        "osx_arm64_zlib1_2": {"stores": "", "no_test": "1"},
    }
    for job, values in expected.items():
        assert values.items() <= script_values(feedstock, job).items()


def test_keys_and_providers_with_no_effect_are_named(tmp_path):
    settings = {
        "provider": {"linux_s390x": "native"},
        "idle_timeout_minutes": 5,
        "bot": {"automerge": True},
    }
    github = {"triggers": ["push", "pull_request_target"], "max_parallel": "many"}
    feedstock = Feedstock(
        tmp_path, github_actions=github, azure={"settings_win": {"install_atl": True}}, **settings
    )
    warnings = "\n".join(feedstock.warnings(*SOURCE))
    assert "no effect on the CI: azure.settings_win.install_atl (line " in warnings
    assert "), idle_timeout_minutes (line " in warnings
    assert "no files for travis, which has the jobs for linux-s390x" in warnings
    assert "github_actions.max_parallel should be a whole number" in warnings
    assert "the trigger 'pull_request_target' has no effect" in warnings
    assert list(workflow(feedstock.folder)[True]) == ["push"]


def test_values_with_no_effect_are_named(tmp_path):
    workflows = {"free_disk_space": True, "pagefile_size": "16GiB"}
    ours = {"gpu_runners": {"linux-64": ["gpu"]}}
    warnings = "\n".join(
        Feedstock(tmp_path, test="natve", workflow_settings=workflows, megabuild=ours).warnings()
    )
    for part in (
        "did you mean 'native'?",
        "skip, quick or max",
        "number of GiB",
        "no effect without fan_out",
    ):
        assert part in warnings


@pytest.mark.parametrize(
    ("settings", "budget"),
    [
        ({"runners": {"linux-64": "ubuntu-24.04"}}, "19800"),
        ({"runners": {"linux-64": "big"}}, "41400"),
        ({"continuations": 0}, ""),
    ],
)
def test_the_budget_follows_the_runner_s_real_limit(tmp_path, settings, budget):
    feedstock = Feedstock(tmp_path, github_actions={"timeout_minutes": 720}, megabuild=settings)
    feedstock.rerender()
    assert script_values(feedstock, "linux_64_zlib1_2")["budget"] == budget


def test_a_spec_s_macos_job_runs_where_it_can_build_and_the_channel_s_key_is_not_the_cache_s(
    tmp_path,
):
    project = Project(tmp_path, ROOT / "recipes" / "minitorch")
    project.change(ci={"cache": "s3://cache/p", "upload_to": "s3://channel/c"})
    write(project.feedstock, {"conda-forge.yml": "build_platform: {osx_arm64: osx_64}"})
    assert (
        "cannot be cross-built for osx-arm64" in run(PROGRAM, "rerender", project.feedstock).stderr
    )
    job = azure_jobs(project.feedstock)["osx_arm64_cpu_generic"]
    assert job["pool"] == {"vmImage": "macOS-15-arm64"}
    build, upload = (
        set(step["env"]) for step in job["steps"] if "megabuild-job.sh" in step.get("bash", "")
    )
    assert build and upload and not build & upload


def test_runner_labels_are_read_as_on_conda_forge(tmp_path):
    feedstock = Feedstock(tmp_path, {"github_actions_labels": ["self-hosted@cirun-gpu"]})
    feedstock.rerender()
    assert github_entries(feedstock.folder)["linux_64_zlib1.2"]["runner"] == [
        "cirun-gpu--${{ github.run_id }}-linux_64_zlib1.2",
        *("linux", "x64", "self-hosted"),
    ]


def test_only_cuda_tests_get_the_gpu_runner(tmp_path):
    project = Project(tmp_path, ROOT / "recipes" / "minitorch")
    project.change(ci={"fan_out": True, "gpu_runners": {"linux-64": ["self-hosted", "gpu"]}})
    assert "for win-64 are tested with no GPU" in run(PROGRAM, "rerender", project.feedstock).stderr
    on_gpu = [
        entry
        for entry in github_entries(project.feedstock).values()
        if "gpu" in entry["test_runner"]
    ]
    assert [entry["id"] for entry in on_gpu] == ["linux_64_cuda129_generic", "linux_64_cuda129_mkl"]
    assert [entry["runner"] for entry in on_gpu] == [["ubuntu-latest"]] * 2


def test_a_matrix_of_more_than_256_jobs_is_split(tmp_path):
    feedstock = Feedstock(tmp_path, {"zlib": [f"1.{number}" for number in range(130)]})
    feedstock.rerender()
    assert [
        len(job["strategy"]["matrix"]["include"])
        for job in workflow(feedstock.folder)["jobs"].values()
    ] == [
        256,
        4,
    ]
    check_dependencies(feedstock.folder)


def test_values_stay_data(tmp_path):
    odd = ["$(touch x)'`touch x`", "$(touch x)!`touch x`", "${{ secrets.A }};é" + "long" * 30]
    recipe = 'package: {name: demo, version: "1"}\nbuild: {variant: {use_keys: [zlib]}}\n'
    variants = {
        "zlib": odd,
        "github_actions_labels": ["${{ secrets.A }}"],
        "docker_image": ["a b'$c"],
    }
    feedstock = Feedstock(
        tmp_path, variants, {"recipe/recipe.yaml": recipe}, upload_on_branch='a"$(b)'
    )
    names = [
        job["name"] for job in json.loads(feedstock.rerender("--json", *SOURCE).stdout)["jobs"]
    ]
    check_dependencies(feedstock.folder)
    entries = list(github_entries(feedstock.folder, "id").values())
    values = [
        script_values(feedstock, entry["id"])
        for entry in entries
        if entry["id"].startswith("linux")
    ]
    assert [value["name"] for value in values] == [
        name for name in names if name.startswith("linux")
    ]
    assert [value["image"] for value in values] == ["a b'$c"] * 3
    assert entries[0]["runner"] == ["${{ '${{' }} secrets.A }}"]
    assert "$" not in feedstock.text(".azure-pipelines/azure-pipelines-osx.yml")


@pytest.mark.parametrize("earlier_run", [None, "written", "staged"])
def test_conda_smithy_s_files_stay_until_they_are_adopted(tmp_path, earlier_run):
    theirs = {
        WORKFLOW: SMITHY + "run: ./.scripts/run_osx_build.sh\n",
        ".azure-pipelines/azure-pipelines-win.yml": SMITHY,
        ".scripts/run_osx_build.sh": "source .scripts/logging_utils.sh\n",
        ".scripts/logging_utils.sh": "",
        ".scripts/build_steps.sh": "# This script has been generated by conda-smithy.\n",
    }
    # It has a name that conda-smithy uses, but no header, and nothing of conda-smithy's calls it.
    mine = ".scripts/free_disk_space.sh"
    feedstock = Feedstock(tmp_path, files=theirs | {mine: "echo mine\n", ".gitignore": "*\n"})
    before = contents(feedstock.folder)
    feedstock.rerender()
    assert {
        path: text for path, text in contents(feedstock.folder).items() if ".ci_support" not in path
    } == before

    git = new_repository(feedstock.folder)
    run(*git, "add", "--force", ".")
    run(*git, "commit", "--message", "first")
    if earlier_run:
        feedstock.rerender("--adopt", *SOURCE)
    if earlier_run == "staged":
        run(*git, "add", "--all")
    feedstock.rerender("--adopt", "--commit", "auto", *SOURCE)
    adopted = contents(feedstock.folder)
    assert [path for path in (*theirs, mine) if path in adopted] == [WORKFLOW, mine]
    assert run(*git, "status", "--short", "--ignored").stdout == ""

    write(feedstock.folder, {"README.md": feedstock.text("README.md") + "A draft\n"})
    feedstock.rerender("--commit", "auto")
    assert run(*git, "status", "--short").stdout == " M README.md\n"

    write(feedstock.folder, {WORKFLOW: SMITHY})
    assert feedstock.warnings() == []
    assert contents(feedstock.folder)[WORKFLOW] == adopted[WORKFLOW]


def test_others_files_and_skipped_ones_stay_and_needless_ones_go(tmp_path):
    feedstock = Feedstock(
        tmp_path, files={"build-locally.py": "mine"}, skip_render=["README.md", ".github"]
    )
    assert feedstock.warnings(*SOURCE) == [
        "build-locally.py is neither megabuild's nor conda-smithy's, and stays"
    ]
    assert feedstock.text("build-locally.py") == "mine"
    assert not {"README.md", WORKFLOW} & contents(feedstock.folder).keys()
    assert "azure-pipelines.yml" in contents(feedstock.folder)
    feedstock.set(megabuild={"provider": "github_actions"})
    feedstock.rerender()
    assert not [path for path in contents(feedstock.folder) if "azure" in path]


def test_conda_smithy_s_templates_can_be_made_to_give_our_files(tmp_path):
    feedstock = Feedstock(
        tmp_path, megabuild={"keep_from_smithy": True}, upload_on_branch="{% endraw %}"
    )
    feedstock.rerender()
    assert jinja2.Template(
        feedstock.text("templates/github-actions.yml.tmpl")
    ).render() == feedstock.text(WORKFLOW)
    feedstock.set()
    feedstock.rerender()
    assert not [path for path in contents(feedstock.folder) if path.startswith("templates/")]


def test_the_readme_s_table_replaces_only_itself(tmp_path):
    feedstock = Feedstock(tmp_path, files={"README.md": "\ufeffTop\r\n"})
    feedstock.rerender()
    readme = feedstock.folder / "README.md"
    assert "| `osx_64_zlib1.3` | `demo` | Azure |\r\n" in readme.read_bytes().decode()
    expected = readme.read_bytes() + b"Bottom"
    readme.write_bytes(expected.replace(b"Azure", b"stale"))
    feedstock.rerender()
    assert readme.read_bytes() == expected
    assert expected.startswith("\ufeffTop\r\n\r\n<!--".encode())
    readme.write_text("<!-- megabuild: start -->\nMine")
    assert "markers do not pair up" in feedstock.warnings()[-1]
    assert readme.read_text().endswith("Mine")


def test_a_feedstock_can_replace_one_template(tmp_path):
    own = ".ci_support/templates/azure-pipelines.yml.in"
    feedstock = Feedstock(tmp_path, files={own: "first: <{ yaml(jobs[0].name) }>\r\n"})
    feedstock.rerender()
    assert yaml.safe_load(feedstock.text("azure-pipelines.yml")) == {"first": "osx_64_zlib1.2"}
    write(feedstock.folder, {own: "\n<{ jbos }>"})
    assert f"{own}:2" in feedstock.rerender(status=2).stderr
    (feedstock.folder / own).rename(feedstock.folder / own.replace("pipelines", "pipeline"))
    assert "azure-pipelines.yml.in" in feedstock.rerender(status=2).stderr


def test_with_no_source_for_megabuild_the_first_step_gives_rerender_s_advice(tmp_path):
    feedstock = Feedstock(tmp_path)
    [advice] = feedstock.warnings()
    github = workflow(feedstock.folder, "megabuild-job.yml")["jobs"]["build"]["steps"][0]
    azure = azure_jobs(feedstock.folder)["osx_64_zlib1_2"]["steps"][0]
    for script, variables in ((github["run"], github["env"]), (azure["bash"], azure["env"])):
        assert advice in run("bash", "-c", script, env=os.environ | variables, status=1).stdout


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"fanout": True}, "fan_out"),
        ({"time_budget": "5 hours"}, "as in 5h30m"),
        ({"time_budget": "30m5h"}, "is not a time budget"),
        ({"continuations": 99}, "from 0 to 20"),
        ({"runners": {"linux_64": "big"}}, "linux-64"),
        ({"cache": "memcached://host"}, "redis://HOST:PORT"),
        ({"cache": "s3://bucket?regoin=x"}, "region"),
        ({"cache": "redis://:hunter2@host"}, "password"),
        ({"upload_to": "https://host/t/hunter2/channel"}, "token"),
        ({"tool_source": "git+https://me:hunter2@host/repository@v1"}, "password"),
        ({"tool_source": "git+ssh://git@host/repository"}, "needs a revision"),
        ({"cache": "redis://me:1/hunter2@host"}, "number of a database"),
        ({"cache": "redis://me:1?hunter2@host"}, "unknown or empty option"),
        ({"cache": "redis://me:hunter2/x@host"}, "not a valid URL"),
        ({"cache": "s3://bucket?endpoint=https://me:hunter2@host"}, "password"),
        ({"channels": ["https://host/channel?token=hunter2"]}, "token"),
        ({"channels": ["t/hunter2/channel"]}, "token"),
        ({"tool_source": "git+https://hunter2@host/repository@v1"}, "token"),
        ({"secrets": ["A B"]}, "names of secrets"),
    ],
)
def test_a_bad_setting_is_refused_with_its_line(tmp_path, settings, message):
    feedstock = Feedstock(tmp_path, megabuild=settings)
    before = contents(feedstock.folder)
    errors = feedstock.rerender(status=2).stderr
    assert "conda-forge.yml:" in errors and message in errors and "hunter2" not in errors
    assert contents(feedstock.folder) == before


def test_a_spec_that_is_named_by_its_file_is_committed(tiny):
    git = new_repository(tiny.feedstock)
    run(PROGRAM, "rerender", tiny.feedstock / "megabuild.yaml", "--commit", "auto")
    committed = run(*git, "ls-tree", "-r", "--name-only", "HEAD").stdout.split()
    assert {"recipe/recipe.yaml", WORKFLOW} <= set(committed)


def test_lint_finds_nothing_stale_after_a_rerender_with_a_noarch_output(tmp_path):
    recipe = """
        recipe: {name: demo, version: "1"}
        outputs:
          - {package: {name: demo}, requirements: {host: [zlib]}}
          - {package: {name: demo-data}, build: {noarch: generic}}
    """
    feedstock = Feedstock(tmp_path, files={"recipe/recipe.yaml": recipe})
    feedstock.rerender(*SOURCE)
    findings = json.loads(
        run(PROGRAM, "lint", feedstock.folder, "-e", feedstock.pinning, "--json").stdout
    )["findings"]
    assert "stale-ci-file" not in [finding["code"] for finding in findings]


def test_a_thousand_jobs_get_their_github_files(tmp_path):
    variants = {"zlib": [f"1.{minor}" for minor in range(1000)]}
    feedstock = Feedstock(tmp_path, variants, provider={"osx_64": None, "win_64": None})
    feedstock.rerender(*SOURCE)
    assert feedstock.text("build-locally.py").count('    "linux_64_zlib') == 1000


def test_commit_unstages_the_files_of_jobs_that_are_gone_again(tiny):
    git = new_repository(tiny.feedstock)
    run(PROGRAM, "rerender", tiny.feedstock)
    shutil.copy(
        tiny.feedstock / "recipe/megabuild_stage/tree.py",
        tiny.feedstock / "recipe/megabuild_stage/wheel_plugin.py",
    )
    run(*git, "add", "--all")
    run(*git, "commit", "--message", "first")
    tiny.change(matrix={"platform": ["linux-64", "osx-arm64"]})
    run(PROGRAM, "rerender", tiny.feedstock)
    run(*git, "add", "--all")
    run(*git, "checkout", "HEAD", "megabuild.yaml")
    run(PROGRAM, "rerender", tiny.feedstock, "--commit", "auto")
    assert run(*git, "status", "--short").stdout == ""

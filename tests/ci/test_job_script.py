"""The generated script's decisions, with programs that only note how they were called."""

import os
import sys

import pytest
from ci_feedstocks import Feedstock
from ci_services import Azure
from folders import write
from projects import run

NOTE = '#!/bin/bash\necho "${0##*/} $*" >>"$STORE/calls"\n'
PROGRAMS = {
    **dict.fromkeys(
        ("micromamba", "sudo", "setup_conda_rc", "validate_recipe_outputs", "rattler-build"), NOTE
    ),
    "upload_package": NOTE
    + 'echo "token=$STAGING_BINSTAR_TOKEN from=${CONDA_BLD_PATH##*/}" >>"$STORE/calls"\n',
    "run_conda_forge_build_setup": (
        'printf "CI:\\n- $CI\\n" >>"$CI_SUPPORT/$CONFIG.yaml"; CONDA_BLD_PATH=theirs\n'
    ),
    # A container sees only the variables that are named.
    "docker": NOTE
    + """[[ $1 == run && $* != *--privileged* ]] || exit 0
        named=()
        while [[ $1 != -- ]]; do
            [[ $1 != --env || $2 == *=* || -z ${!2+set} ]] || named+=("$2=${!2}")
            shift
        done
        exec env -i PATH="$PATH" HOME="$HOME" STORE="$STORE" "${named[@]}" "${@:3}" """,
    "megabuild": NOTE
    + """[[ $1 == build ]] || { echo export CONDA_BLD_PATH=placed; exit; }
        last=$(tail -n 1 "$3")
        echo "root=$CONDA_BLD_PATH token=${STAGING_BINSTAR_TOKEN:-} $last" >>"$STORE/calls"
        mkdir -p "$MEGABUILD_WORK/out" "$MEGABUILD_OUTPUT_DIR"/{logs,linux-64}
        touch "$MEGABUILD_WORK/out/state" "$MEGABUILD_OUTPUT_DIR/linux-64/demo.conda"
        exit "$(cat "$STORE/status")" """,
}


class Pipeline:
    def __init__(self, folder, variants=None, megabuild=None, **settings):
        files = {"recipe/yum_requirements.txt": "# X\r\nlibX11\r\n"}
        provider = {"linux_64": "azure", "osx_64": [], "win_64": []}
        variants = {"zlib": ["1.3"], **(variants or {})}
        self.feedstock = Feedstock(
            folder, variants, files, provider=provider, megabuild=megabuild or {}, **settings
        )
        self.feedstock.rerender("--tool-source", "tools")
        write(folder / "bin", PROGRAMS)
        for program in (folder / "bin").iterdir():
            program.chmod(0o755)
        self.azure = Azure(
            folder / "azure", self.feedstock.folder, PATH=f"{folder / 'bin'}:{os.environ['PATH']}"
        )

    def run(self, status=0, **predefined):
        write(self.azure.folder, {"status": str(status), "calls": ""})
        return self.azure.run(
            **{"Build.Repository.Name": "conda-forge/demo-feedstock", **predefined}
        )

    def calls(self, start=""):
        return [
            line
            for line in (self.azure.folder / "calls").read_text().splitlines()
            if line.startswith(start)
        ]


def test_a_conda_forge_job_is_set_up_built_validated_and_uploaded_in_its_container(tmp_path):
    pipeline = Pipeline(tmp_path, conda_forge_output_validation=True)
    assert pipeline.run(STAGING_BINSTAR_TOKEN="secret"), pipeline.azure.output
    assert [call.split()[0] for call in pipeline.calls() if "=" not in call.split()[0]] == [
        *("docker", "docker", "micromamba", "sudo", "megabuild", "setup_conda_rc", "megabuild"),
        *("validate_recipe_outputs", "docker", "docker", "setup_conda_rc", "upload_package"),
    ]
    assert pipeline.calls("sudo") == ["sudo -n yum install --assumeyes -- libX11"]
    assert (
        "--channel tools --channel conda-forge megabuild conda-forge-ci-setup=4"
        in pipeline.calls("micromamba")[0]
    )
    assert pipeline.calls("megabuild")[0] == "megabuild place --format sh"
    assert "-- example.org/condaforge/image bash" in pipeline.calls("docker run")[0]
    assert pipeline.calls("upload_package")[0].startswith(
        "upload_package --validate --feedstock-name=demo-feedstock"
    )
    assert pipeline.calls("token") == ["token=secret from=channel"]
    assert pipeline.calls("root") == ["root=placed token= - azure"]
    assert pipeline.azure.jobs() == ["build 0"]


@pytest.mark.parametrize(
    ("predefined", "uploads"),
    [
        ({}, True),
        ({"reason": "PullRequest"}, False),
        ({"Build.SourceBranch": "refs/tags/main"}, False),
        ({"Build.SourceBranch": "refs/heads/$(touch x)"}, False),
    ],
)
def test_others_upload_with_rattler_build_and_only_from_their_branch(tmp_path, predefined, uploads):
    pipeline = Pipeline(tmp_path, {"channel_targets": ["me dev"]}, upload_on_branch="main")
    assert pipeline.run(**predefined), pipeline.azure.output
    commands = [call.split(" /")[0] for call in pipeline.calls("rattler-build")]
    assert commands == (
        ["rattler-build upload anaconda --owner=me --channel=dev"] if uploads else []
    )
    assert pipeline.azure.names("artifacts") == ["linux_64-channel-1"]


@pytest.mark.parametrize(
    ("ref", "uploads"), [("heads/main", 1), ("tags/v1", 1), ("heads/main-fix", 0)]
)
def test_off_conda_forge_only_the_main_branch_and_tags_upload(tmp_path, ref, uploads):
    pipeline = Pipeline(tmp_path, {"channel_targets": ["me dev"]})
    assert pipeline.run(**{"Build.SourceBranch": f"refs/{ref}"})
    assert len(pipeline.calls("rattler-build")) == uploads


def test_tests_and_uploads_ask_for_no_room_to_compile(tmp_path):
    pipeline = Pipeline(tmp_path, megabuild={"fan_out": "tests"})
    assert pipeline.run()
    assert ["--need=1GB" in call for call in pipeline.calls("megabuild")] == [False] * 2 + [
        True
    ] * 4


def test_a_script_that_dies_at_once_fails_the_run(tmp_path):
    pipeline = Pipeline(tmp_path)
    (pipeline.feedstock.folder / ".scripts/megabuild-job.sh").unlink()
    assert not pipeline.run()


def test_a_fork_gets_no_shared_cache(tmp_path):
    pipeline = Pipeline(tmp_path, megabuild={"cache": "redis://cache.example"})
    assert pipeline.run(reason="PullRequest", **{"System.PullRequest.IsFork": "True"})
    assert pipeline.calls("megabuild build")[0].endswith("--cache local")
    assert pipeline.run(reason="PullRequest")
    assert "--cache" not in pipeline.calls("megabuild build")[0]


def test_the_run_fails_when_the_last_continuation_runs_out(tmp_path):
    pipeline = Pipeline(tmp_path, megabuild={"fan_out": "tests"})
    assert not pipeline.run(status=75)
    assert pipeline.azure.jobs() == ["build 0", "build 1", "build 2"]
    assert "the last job ran out of time too" in pipeline.azure.output


def test_a_failed_build_saves_its_cache_and_its_logs_and_goes_no_further(tmp_path):
    pipeline = Pipeline(tmp_path, megabuild={"fan_out": "tests"})
    assert not pipeline.run(status=1)
    assert pipeline.azure.jobs() == ["build 0"]
    assert len(pipeline.azure.names("caches")) == 1
    assert pipeline.azure.names("artifacts") == ["linux_64-failed-build-1"]


def test_the_local_script_builds_one_job_with_no_budget_and_no_upload(tmp_path):
    pipeline = Pipeline(tmp_path)
    write(pipeline.azure.folder, {"status": "0"})
    script = pipeline.feedstock.folder / "build-locally.py"
    assert "  linux_64_\n" in run(script, status=2).stderr
    run(
        sys.executable,
        script,
        "linux_64_",
        "-j1",
        env=pipeline.azure.outside | pipeline.azure.variables,
    )
    assert pipeline.calls("megabuild build")[0].endswith("/build_artifacts/linux_64_.yaml -j1")
    assert not pipeline.calls("upload_package")


def test_a_package_that_is_uploaded_already_is_no_failure(tmp_path):
    pipeline = Pipeline(tmp_path, megabuild={"upload_to": "https://anaconda.org/me"})
    write(
        tmp_path,
        {"bin/rattler-build": NOTE + "echo '  help: use --force to overwrite' >&2; exit 1"},
    )
    assert pipeline.run(), pipeline.azure.output
    assert len(pipeline.calls("rattler-build upload anaconda --owner=me --channel=main")) == 1

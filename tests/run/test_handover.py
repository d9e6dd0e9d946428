"""`build` as one leg of a longer build."""

import json
import shutil

import pytest
from folders import write
from projects import PROGRAM, Project, Report, Tiny, run


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    tiny = Tiny(tmp_path_factory.mktemp("core"))
    assert tiny.build("--stage=core", f"--hand-over={tiny.folder / 'handed'}").names("done") == [
        "core"
    ]
    shutil.rmtree(tiny.folder / "b")
    return tiny


class Receiver(Tiny):
    """Another checkout, with a copy of the core's handover."""

    def __init__(self, folder, core):
        super().__init__(folder)
        self.handed = shutil.copytree(core.folder / "handed", folder / "in" / "one")

    def refusal(self, *arguments):
        folders = (f"--output-dir={self.output}", f"--cache-dir={self.folder / 'cache'}")
        command = (
            PROGRAM,
            "build",
            self.feedstock,
            *folders,
            f"--take-over={self.handed.parent}",
            *arguments,
        )
        return run(*command, status=2).stderr


@pytest.fixture
def receiver(core, tmp_path):
    return Receiver(tmp_path, core)


def test_another_source_s_core_is_refused(receiver):
    receiver.replace("source/base.c", "\n", " /* edited */\n")
    assert "another core than the feedstock gives: the source changed" in receiver.refusal(
        "--stage=bindings"
    )
    assert not (receiver.output / ".megabuild" / "journal.json").exists()


def test_another_job_s_core_is_refused(receiver):
    receiver.change(matrix={"blas": ["generic"]})
    assert "the work of linux-64, not of linux-64_generic" in receiver.refusal("--stage=bindings")


def test_another_build_folder_is_refused(receiver):
    assert "and serves only there" in receiver.refusal(f"--build-root={receiver.folder / 'b'}")


@pytest.mark.parametrize("pattern", ["*.tar", "packages/*/*", "records.json", "handover.json"])
def test_a_damaged_file_is_refused(receiver, pattern):
    [file] = receiver.handed.glob(pattern)
    file.write_bytes(file.read_bytes()[:-9])
    assert "damaged" in receiver.refusal()


def test_a_later_stage_needs_the_earlier_ones(receiver):
    assert "needs linux-64 bindings 3.12 to be finished: not built yet" in receiver.refusal(
        "--stage=test"
    )
    assert "needs linux-64 test core to be finished" in receiver.refusal("--stage=verify")


def test_a_handover_goes_into_no_folder_of_the_user_s(receiver):
    assert "needs a folder of its own" in receiver.refusal(f"--hand-over={receiver.feedstock}")


def test_a_budget_that_is_spent_gives_75_and_leaves_nothing_running(tmp_path):
    tiny = Tiny(tmp_path)
    tiny.change(build={"before": ["sleep 3000"]})
    report = tiny.build("--time-budget=1s", f"--hand-over={tmp_path / 'handed'}", status=75)
    assert report.names("cancelled") == list(report)
    assert (
        json.loads((tmp_path / "handed" / "handover.json").read_text())["build_folder"]
        == report.whole["build_folder"]
    )
    assert "write it as in 5h30m" in run(*tiny.command("--time-budget=5"), status=2).stderr


RECIPE_YAML = """
recipe: {name: pair, version: "1"}
outputs:
  - package: {name: low}
    build: {script: 'echo ${{ word }} >$PREFIX/word'}
    tests: [script: 'test "$(cat $PREFIX/word)" = chosen']
  - package: {name: high}
    requirements:
      run:
        - ${{ pin_subpackage("low", exact=True) }}
    tests: [script: test -f $PREFIX/word]
"""
META_YAML = """
package: {name: pair, version: "1"}
outputs:
  - name: low
    build:
      script: echo {{ word }} >$PREFIX/word
    test:
      commands:
        - test "$(cat $PREFIX/word)" = chosen
  - name: high
    requirements:
      run:
        - {{ pin_subpackage("low", exact=True) }}
    test:
      commands:
        - test -f $PREFIX/word
"""


@pytest.mark.parametrize(
    "recipe",
    [
        {"recipe/recipe.yaml": RECIPE_YAML},
        pytest.param({"recipe/meta.yaml": META_YAML}, marks=pytest.mark.slow),
    ],
)
def test_a_hand_written_job_is_built_from_its_file_and_tested_elsewhere(tmp_path, recipe):
    builder, tester = Project(tmp_path / "builder"), Project(tmp_path / "tester")
    for project in (builder, tester):
        files = {
            "recipe/conda_build_config.yaml": "word:\n- other\n- chosen\n",
            "job.yaml": "word:\n- chosen\n",
        }
        write(project.feedstock, recipe | files)

    def leg(project, *arguments):
        return Report(
            run(
                *project.command("--json", "--job-file=job.yaml", *arguments), cwd=project.feedstock
            )
        )

    built = leg(builder, "--stage=build", f"--hand-over={tmp_path / 'handed'}").names("done")
    assert built == (["build"] if "recipe/meta.yaml" in recipe else ["low", "high"])
    assert builder.index() == {}
    tests = leg(tester, "--stage=test", f"--take-over={tmp_path / 'handed'}")
    assert tests.names("done") == [f"test {name}" for name in built]
    assert len(tester.index()) == 2
    assert leg(builder, "--no-test").names("done") == []
    assert builder.index().keys() == tester.index().keys()

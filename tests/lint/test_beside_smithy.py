"""The mistakes of forge_mistakes.py are those that conda-smithy's own linter finds."""

import json
import sys
from pathlib import Path

import pytest
from folders import write
from forge_mistakes import MISTAKES, SOUND, Mistake
from lint_feedstocks import Feedstock
from projects import install, run

pytestmark = pytest.mark.slow

# conda-smithy does not look for these in every kind of recipe.
OVERLOOKED = {"None-v1", "unknown-key-v1", "pin-spelling-v1", "unbundled-licenses-v0"}
# Its releases after 3.57 added these checks, or a part of them.
NEWER = {
    "abi3-latest-untested",
    "abi3-unaudited",
    "abi3-workaround",
    "feedstock-name",
    "latest-python-untested",
    "overridden-pin",
    "own-sp-dir",
    "redundant-python-min",
    "retired-setting",
    "two-recipes",
}


def test_conda_smithy_agrees(tmp_path):
    prefix = install(tmp_path / "smithy", [], "conda-smithy")
    write(tmp_path, {"empty.json": "{}"})
    cases = [Mistake("sound", base) for base in SOUND] + MISTAKES
    # It cannot read a spec.
    folders = {
        str(case.write_to(Feedstock(tmp_path / str(number))).folder): case
        for number, case in enumerate(cases)
        if case.base != "spec"
    }
    variables = {
        "PATH": f"{prefix / 'bin'}:{Path(sys.executable).parent}:/usr/bin:/bin",
        "HOME": str(tmp_path),
        "CONDA_SMITHY_BOT_SCHEMA_URI": (tmp_path / "empty.json").as_uri(),
    }
    script = Path(__file__).with_name("smithy_linter.py")
    said = json.loads(
        run("python", script, "3.10", *folders, env=variables).stdout.splitlines()[-1]
    )

    assert [said[folder] for folder, case in folders.items() if case.code == "sound"] == [[]] * 5
    unflagged = {
        str(case)
        for folder, case in folders.items()
        if not said[folder] and case.code not in NEWER | {"sound"}
    }
    assert unflagged <= OVERLOOKED
    assert not [texts for texts in said.values() if any(text.startswith("crash") for text in texts)]

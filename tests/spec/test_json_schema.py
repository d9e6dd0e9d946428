"""The published schema and the parser agree."""

import copy
import json
import subprocess

import jsonschema
import pytest
import yaml
from projects import PROGRAM, ROOT

PUBLISHED = ROOT / "docs" / "megabuild.schema.json"
SPECS = sorted((ROOT / "recipes").glob("*/megabuild.yaml"))


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(PUBLISHED.read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_the_published_schema_is_current(megabuild):
    assert megabuild("schema").stdout == PUBLISHED.read_text()


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.parent.name)
def test_the_shipped_specs_fit(validator, path):
    assert list(validator.iter_errors(yaml.safe_load(path.read_text()))) == []


def with_one_fault(spec):
    """Each key of the first two levels misspelt, and its value given a wrong type."""
    paths = [(key,) for key in spec] + [
        (key, inner) for key in spec if isinstance(spec[key], dict) for inner in spec[key]
    ]
    for path in (path for path in paths if path != ("matrix", "exclude")):
        for fault in ("name", "type"):
            changed = copy.deepcopy(spec)
            parent = changed if len(path) == 1 else changed[path[0]]
            if fault == "type":
                parent[path[-1]] = [[{"no": {"such": []}}]]
            elif path[0] != "matrix" or len(path) == 1:
                parent[path[-1] + "x"] = parent.pop(path[-1])
            yield f"{'.'.join(path)} with a wrong {fault}", changed


def test_both_refuse_the_same_faults(validator, tmp_path):
    verdicts = {}
    for fault, spec in with_one_fault(
        yaml.safe_load((ROOT / "recipes" / "minitorch" / "megabuild.yaml").read_text())
    ):
        (tmp_path / "megabuild.yaml").write_text(yaml.safe_dump(spec))
        status = subprocess.run([PROGRAM, "matrix", tmp_path], capture_output=True).returncode
        assert status in (0, 2), fault
        verdicts[fault] = (status == 0, validator.is_valid(spec))
    assert {fault: both for fault, both in verdicts.items() if both[0] != both[1]} == {}
    assert sum(not parsed for parsed, _ in verdicts.values()) > 50

"""Seeded, awkward texts are written by megabuild and read back by the real readers."""

import html
import random
import re
import subprocess

import pytest
import windows
import yaml

PIECES = [*" \t\n'\"\\$`%!^&|<>()[]{}#*?~:;,=-@é漢\u2028\x85\x7f\x1b"]
PIECES += [
    "a",
    "no",
    "null",
    "3.10",
    "1e3",
    "0x1F",
    "1:30",
    "2030-01-02",
    "---",
    "<<",
    ": ",
    " #",
    "%PATH%",
    "&lt;",
    "$(id)",
]


def texts(seed, without=""):
    chance = random.Random(seed)
    pieces = [piece for piece in PIECES if not set(piece) & set(without)]
    return ["".join(chance.choices(pieces, k=chance.choice([1, 1, 2, 3, 8]))) for _ in range(500)]


@pytest.fixture
def write(build_folder):
    def written(form, values):
        given = "".join(f"{value}\0" for value in values).encode()
        command = [build_folder / "tests" / "quoting_probe", form]
        return subprocess.run(command, input=given, capture_output=True, check=True).stdout

    return written


@pytest.mark.parametrize("seed", range(4))
def test_yaml(write, seed):
    values = texts(seed)
    assert yaml.safe_load(write("yaml", values)) == [{value: value} for value in values]


@pytest.mark.parametrize("seed", range(4))
def test_job_file(write, seed):
    values = texts(seed)
    assert yaml.safe_load(write("job file", values)) == {
        f"V{index}": [text] for index, text in enumerate(values)
    }


@pytest.mark.parametrize("seed", range(4))
def test_sh(write, seed):
    values = texts(seed)
    script = (
        write("sh", values)
        + "".join(f"printf '%s\\0' \"$V{index}\"\n" for index in range(len(values))).encode()
    )
    assert (
        subprocess.run("sh", input=script, capture_output=True).stdout.decode().split("\0")[:-1]
        == values
    )


@pytest.mark.parametrize("seed", range(4))
def test_html(write, seed):
    values = texts(seed)
    cells = re.findall("<tr><td[^>]*>job ([^<]*)<td[^>]*>waiting", write("html", values).decode())
    assert [html.unescape(cell) for cell in cells] == values


def test_cmd(write, tmp_path):
    # No Windows path holds a quote or a control character, and Wine prints in its own code page.
    values = texts(0, without='"\t\né漢\u2028\x85\x7f\x1b')
    (tmp_path / "variables.bat").write_bytes(write("cmd", values) + b"@set V\r\n")
    command = ["wine", "cmd", "/c", "variables.bat"]
    shown = subprocess.run(
        command, cwd=tmp_path, env=windows.wine_variables(), capture_output=True, text=True
    ).stdout
    assert dict(re.findall(r"^(V\d+)=(.*)$", shown, re.MULTILINE)) == {
        f"V{i}": text for i, text in enumerate(values)
    }

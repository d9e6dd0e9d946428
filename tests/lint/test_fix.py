"""`lint --fix` mends what is certain, and changes nothing else."""

import json

import pytest
from folders import contents
from forge_mistakes import ABOUT, EXTRA, HOST, MISTAKES, RUN, SOUND, Mistake
from lint_feedstocks import M, R

FIX = ("--fix", "--json", "--ignore", "stale-ci-file")


def fix(feedstock, *arguments):
    return json.loads(feedstock.run("lint", *FIX, *arguments).stdout)


@pytest.mark.parametrize("mistake", [one for one in MISTAKES if one.fixable], ids=str)
def test_a_fix_leaves_no_finding(feedstock, mistake):
    result = fix(mistake.write_to(feedstock))

    assert ([one["code"] for one in result["fixed"]], result["findings"]) == ([mistake.code], [])


TIDY = (
    SOUND["v0"][M]
    .replace("- tqdm >=4.1", "- tqdm >={{ version }}  # [unix]")
    .replace(RUN[:7], "  # Pour l'exécution.\n" + RUN[:7])
    .replace("about:", "\n# What users see.\nabout:")
    .replace("extra:", "\nextra:")
)
RUN_BLOCK = TIDY[TIDY.index("  # Pour") : TIDY.index("test:")]
ABOUT_BLOCK = "# What users see.\n" + ABOUT.replace("homepage", "home")
UNTIDY = (
    TIDY.replace(HOST + RUN_BLOCK, RUN_BLOCK + HOST)
    .replace(f"{ABOUT_BLOCK}\n{EXTRA}", f"{EXTRA}\n{ABOUT_BLOCK}")
    .replace("tqdm >={{ version }}  # [", "tqdm>={{version}} #[")
    .replace('"{{ version }}"', "{{version }}")
    .replace("set version = ", "set  version=")
    .replace(": MIT", ": mit")
    .removesuffix("\n")
)


@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_many_fixes_keep_comments_layout_and_line_ends(feedstock, mark, line_end):
    recipe = Mistake("", "v0").write_to(feedstock).folder / M
    recipe.write_bytes((mark + UNTIDY.replace("\n", line_end)).encode())
    recipe.chmod(0o640)

    assert fix(feedstock)["findings"] == []

    assert recipe.read_bytes() == (mark + TIDY.replace("\n", line_end)).encode()
    assert recipe.stat().st_mode & 0o777 == 0o640
    assert fix(feedstock)["fixed"] == []


def test_a_link_stays_a_link(feedstock):
    recipe = Mistake("", "v1", "tqdm >=", "tqdm>=").write_to(feedstock).folder / R
    recipe.symlink_to(recipe.rename(recipe.with_name("real.txt")).name)

    assert "recipe/recipe.yaml:22: fixed: " in feedstock.run("lint", "--fix").stdout
    assert (recipe.is_symlink(), recipe.read_text()) == (True, SOUND["v1"][R])


@pytest.mark.parametrize(
    ("old", "new", "arguments"),
    [
        ("tqdm >=4.1", "tqdm>=4.1", ["--ignore=pin-spelling"]),
        ("tqdm >=4.1", "tqdm>=4.1  # lint: ignore pin-spelling", []),
        ("tqdm >=4.1", "{{ 'tqdm' }}>=4.1", []),
        ("- make", "- make # [unix]", ["--no-conda-forge"]),
        (HOST + RUN, RUN + "{% set library = 'zlib' %}\n" + HOST, []),
        (HOST + RUN, "  run: &all\n    - python\n  host: *all\n", []),
        (HOST + RUN, RUN + HOST + "{% if zlib %}\n    - xz\n{% endif %}\n", []),
        (HOST + RUN, RUN + "  host: [\n    python,\n  ]\n", []),
        (HOST + RUN, RUN + "  host:\n    - xz\n" + HOST, []),
    ],
)
def test_what_is_accepted_or_in_doubt_is_not_edited(feedstock, old, new, arguments):
    before = contents(Mistake("", "v0", old, new).write_to(feedstock).folder)

    assert fix(feedstock, *arguments)["fixed"] == []
    assert contents(feedstock.folder) == before


def test_an_item_below_its_dash_moves_with_its_list(feedstock):
    host = "  host:\n  - python\n  -\n    zlib\n"
    recipe = Mistake("", "v0", HOST + RUN, RUN + host).write_to(feedstock).folder / M

    assert fix(feedstock)["findings"] == []
    assert host + RUN in recipe.read_text()


def test_quotes_do_not_hide_a_zero_that_jinja_drops(feedstock):
    Mistake("", "v0", '"1.10"', "1.10").write_to(feedstock)
    feedstock.replace(M, '"{{ version }}"', "{{ version }}")

    (left,) = fix(feedstock)["findings"]

    assert left["code"] == "unquoted-number"
    assert feedstock.line_of(left) == "{% set version = 1.10 %}"

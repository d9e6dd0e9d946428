"""A feedstock cannot make rerender run away, or read or write outside its folder."""

import resource

import pytest
from folders import contents, write

META = "package:\n  name: demo\n  version: 1\n"
V1 = {"conda-forge.yml": "conda_build_tool: rattler-build\n"}
KEYS = [f"key{number}" for number in range(40)]
TWO_EACH = "".join(f"{key}:\n- 1\n- 2\n" for key in KEYS)


def host(keys, indent=""):
    return "".join(
        indent + line + "\n"
        for line in ["requirements:", "  host:", *(f"  - {key}" for key in keys)]
    )


def meta(text, config=""):
    return {"recipe/meta.yaml": META + text, "recipe/conda_build_config.yaml": config}


def exact_pins():
    """Small outputs, and one that is built for each combination of their builds."""
    parts = [KEYS[start : start + 6] for start in range(0, 24, 6)]
    text = "recipe: {version: '1'}\noutputs:\n"
    text += "".join(f"- package: {{name: part-{keys[0]}}}\n" + host(keys, "  ") for keys in parts)
    pins = [f"${{{{ pin_subpackage('part-{keys[0]}', exact=True) }}}}" for keys in parts]
    return text + "- package: {name: all}\n" + host(pins, "  ")


ALIASES = "a0: &a0 {x: 1}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{x: *a{n}, y: *a{n}}}\n" for n in range(40)
)
ANCHORS = "x: " + "".join(f"&a{n} [" for n in range(90)) + "1," * 200_000 + "]" * 90
SPEC = (
    "schema_version: 1\nname: demo\nversion: '1'\nsource: {path: .}\nmatrix:\n  python: ['3.12']\n"
)
TOO_MUCH = {
    "a list in brackets": (
        lambda: meta("") | {"conda-forge.yml": f"x: [{'1,' * 7_000_000}]"},
        "1,000,000 commas",
    ),
    "keys in brackets": (
        lambda: meta("") | {"conda-forge.yml": f"x: [[{'? ' * 7_900_000}]]"},
        "1,000,000 commas",
    ),
    "a list on lines": (
        lambda: meta("") | {"conda-forge.yml": "x:\n" + "- 1\n" * 3_000_000},
        "500,000 keys",
    ),
    "anchors within anchors": (lambda: meta("") | {"conda-forge.yml": ANCHORS}, "500,000 keys"),
    "aliases in a spec": (lambda: {"megabuild.yaml": SPEC + ALIASES}, "more than 200,000 values"),
    "a spec's matrix": (
        lambda: {"megabuild.yaml": SPEC + "".join(f"  {key}: [a, b]\n" for key in KEYS)},
        "more than 10,000 combinations",
    ),
    "items": (lambda: meta("{{ [1] * 200000 }}"), "limit"),
    "recipe size": (lambda: meta("#" * 16_000_001), "limit of 16 MB"),
    "script size": (lambda: meta("") | {"recipe/build.sh": "#" * 16_000_001}, "limit of 16 MB"),
    "YAML nesting": (lambda: meta("extra: " + "{a: " * 150 + "} " * 150), "more than 100 levels"),
    "Jinja nesting": (
        lambda: meta("{{ " + "(" * 50_000 + ")" * 50_000 + " }}"),
        "limit of 100 levels",
    ),
    "selector nesting": (
        lambda: meta("a: b  # [" + "not " * 100_000 + "win]"),
        "limit of 100 levels",
    ),
    "recursion": (
        lambda: meta("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}"),
        "limit of 300 levels",
    ),
    "aliases in the recipe": (lambda: meta(ALIASES), "more than 200,000 values"),
    "aliases in the configuration": (lambda: meta("", ALIASES), "more than 200,000 values"),
    "aliases in the settings": (
        lambda: meta("") | {"conda-forge.yml": ALIASES},
        "more than 200,000 values",
    ),
    "loops": (
        lambda: meta(
            "{% set long = 'x' * 99999 %}"
            + "{% for n in range(9999) %}{% set y = long + '' %}{% endfor %}"
        ),
        "steps",
    ),
    "text": (lambda: meta("{{ 'x' * 10 ** 10 }}"), "grows past the limit"),
    "meta.yaml matrix": (lambda: meta(host(KEYS), TWO_EACH), "limit of 20,000 variants"),
    "matrix within each job": (
        lambda: meta(
            host(KEYS[:10]) + "outputs:\n  - name: core\n" + host(KEYS[10:20], "    "), TWO_EACH
        ),
        "limit of 20,000 variants",
    ),
    "recipe.yaml matrix": (
        lambda: V1 | {"recipe/recipe.yaml": META + host(KEYS), "recipe/variants.yaml": TWO_EACH},
        "limit of 20,000 variants",
    ),
    "matrix of exact pins": (
        lambda: V1 | {"recipe/recipe.yaml": exact_pins(), "recipe/variants.yaml": TWO_EACH},
        "limit of 20,000 variants",
    ),
}


def cap_memory_and_time():
    resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.fixture
def refusal(megabuild, tmp_path):
    """Rerender the folder `feedstock`, which must be refused with no change to any file."""

    def run():
        write(tmp_path, {"pinning.yaml": ""})
        before = contents(tmp_path)
        arguments = ["rerender", tmp_path / "feedstock", "-e", tmp_path / "pinning.yaml"]
        process = megabuild(*arguments, status=2, preexec_fn=cap_memory_and_time)
        assert contents(tmp_path) == before
        return process.stdout + process.stderr

    return run


@pytest.mark.parametrize("name", TOO_MUCH)
def test_input_past_a_limit_is_refused(refusal, tmp_path, name):
    files, message = TOO_MUCH[name]
    write(tmp_path / "feedstock", files())
    report = refusal()
    assert message in report
    assert report.startswith(str(tmp_path / "feedstock"))


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("conda-forge.yml", "meta.yaml"),
        ("recipe", ""),
        ("recipe/yum_requirements.txt", "meta.yaml"),
        (".ci_support/megabuild.yml", "meta.yaml"),
        ("recipe/meta.yaml", "meta.yaml"),
        ("recipe/conda_build_config.yaml", "meta.yaml"),
        ("recipe/build.sh", "meta.yaml"),
        (".ci_support", ""),
        (".ci_support/linux_64_.yaml", "meta.yaml"),
        (".ci_support/migrations", ""),
    ],
)
def test_a_link_out_of_the_feedstock_is_refused(refusal, tmp_path, link, target):
    write(tmp_path, {"outside/meta.yaml": META})
    path = tmp_path / "feedstock" / link
    path.parent.mkdir(parents=True)
    path.symlink_to(tmp_path / "outside" / target)
    if not (tmp_path / "feedstock/recipe/meta.yaml").exists():
        write(tmp_path, {"feedstock/recipe/meta.yaml": META})
    assert "leads out of the folder" in refusal()


@pytest.mark.parametrize(
    "link",
    ["megabuild.yaml", "conda-forge.yml", "recipe/recipe.yaml", "recipe/megabuild_stage/tree.py"],
)
def test_a_link_beside_a_spec_is_refused_and_shows_nothing_of_its_target(refusal, tmp_path, link):
    write(tmp_path, {"outside": "secret: text", "feedstock/megabuild.yaml": SPEC})
    path = tmp_path / "feedstock" / link
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(tmp_path / "outside")
    report = refusal()
    assert "leads out of the folder" in report and "secret" not in report


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"conda-forge.yml": "recipe_dir: ../outside\n"}, "leads out of the folder"),
        (
            meta("outputs:\n  - name: core\n    script: ../../outside/build.sh\n"),
            "is not in the recipe folder",
        ),
        (meta("{% include '../../outside/meta.yaml' %}"), "the tag 'include' is not supported"),
    ],
)
def test_a_path_out_of_the_feedstock_is_refused(refusal, tmp_path, files, message):
    write(tmp_path / "outside", {"meta.yaml": META, "build.sh": ""})
    write(tmp_path / "feedstock", files)
    assert message in refusal()


def test_values_and_links_within_the_feedstock_write_only_job_files(megabuild, tmp_path):
    feedstock = tmp_path / "feedstock"
    write(tmp_path, {"outside": "kept", "pinning.yaml": "key:\n- /../../../outside\n- b\n"})
    write(feedstock, {"real/meta.yaml": META + host(["key"]), ".ci_support/README": ""})
    (feedstock / "recipe").symlink_to("real")
    (feedstock / ".ci_support/linux_64_keyb.yaml.megabuild-new").symlink_to(tmp_path / "outside")
    megabuild("rerender", feedstock, "-e", tmp_path / "pinning.yaml")
    assert (feedstock / ".ci_support/linux_64_key......outside.yaml").exists()
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "feedstock",
        "outside",
        "pinning.yaml",
    ]
    assert (tmp_path / "outside").read_text() == "kept"

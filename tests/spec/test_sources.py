"""The paths and addresses in a spec lead to what was meant, and hold no secret."""

import json
from pathlib import Path

import pytest
from folders import contents
from projects import PROGRAM, new_repository, run

SECRET = "s3cr3t"


def staging_of(project):
    outputs = json.loads(project.build_with_engine_alone("--render-only").stdout)
    return outputs[0]["recipe"]["staging_caches"][0]


def test_the_engine_alone_builds_a_repository_beside_the_spec(tiny):
    upstream = (tiny.feedstock / "source").rename(tiny.feedstock / "upstream")
    git = new_repository(upstream)
    run(*git, "add", ".")
    run(*git, "commit", "--message=first")
    identity = 'test "$PKG_NAME $PKG_VERSION $PKG_BUILDNUM $(printenv PKG_HASH)" = "libtiny 1.0 7 "'
    tiny.change(source={"path": None, "git": "upstream"}, matrix=None, bindings=None)
    tiny.change(
        build={"number": 7, "before": ["printf 'not UTF-8: \\377\\n'", identity]},
    )
    tiny.build_with_engine_alone()
    assert len(tiny.index(channel=tiny.folder / "engine-alone")) == 1


@pytest.mark.parametrize(
    ("key", "place", "meant"),
    [
        ("path", "/opt/a", "/opt/a/1.0"),
        ("path", "C:/a", "C:/a/1.0"),
        ("path", "sources", "../sources/1.0"),
        ("git", "clones", "../clones/1.0"),
        ("git", "https://example.org/a", "https://example.org/a/1.0"),
    ],
)
def test_a_template_may_give_a_path_of_any_kind(tiny, key, place, meant):
    templated = "${{ place }}/${{ version }}${{ '-never' if win }}"
    tiny.change(context={"place": place}, source={"path": None, key: templated})
    assert staging_of(tiny)["source"][0][key] == meant


def test_a_template_may_give_an_absolute_patch(tiny):
    patch = "${{ place }}/a.patch"
    tiny.change(context={"place": "/opt"}, source={"patches": [patch]})
    assert Path(staging_of(tiny)["source"][0]["patches"][0]) == Path("/opt/a.patch")


@pytest.mark.parametrize("address", ["git@example.org:a/b.git", "ssh://git@example.org/a.git"])
def test_an_ssh_address_is_neither_a_path_nor_a_secret(megabuild, tiny, address):
    tiny.change(source={"path": None, "git": address})
    megabuild("generate", tiny.feedstock)
    assert f"git: {address}\n" in (tiny.feedstock / "recipe/recipe.yaml").read_text()


def test_a_missing_repository_is_named(megabuild, tiny):
    tiny.replace("megabuild.yaml", "path: source", "git: sourse")
    message = megabuild("generate", tiny.feedstock, status=2).stderr
    assert "megabuild.yaml:4" in message
    assert "the git repository 'sourse' does not exist" in message


@pytest.mark.parametrize("licence", ["../LICENSE", "{feedstock}/LICENSE"])
def test_a_licence_that_the_engine_cannot_reach_is_refused(megabuild, tiny, licence):
    for folder in (tiny.feedstock, tiny.feedstock / "source"):
        (folder / "LICENSE").write_text("MIT")
    tiny.change(about={"license_file": licence.format(feedstock=tiny.feedstock)})
    assert "would not find the licence" in megabuild("generate", tiny.feedstock, status=2).stderr


@pytest.mark.parametrize(
    "source",
    [
        f"{{git: 'https://me:{SECRET}@example.org/a.git'}}",
        f"{{git: 'https://{SECRET}@example.org/a.git'}}",
        f"{{git: 'https://me:{SECRET}/x@example.org/a.git'}}",
        f"{{url: ['https://example.org/a', 'https://example.org/a?token={SECRET}'], md5: a}}",
        f"[{{path: source}}, {{if: osx, then: {{git: 'https://me:{SECRET}@example.org/a'}}}}]",
        f"'https://me:{SECRET}@example.org/a.git'",
        """{git: 'https://me:${{ env.get("TOKEN") }}@example.org/a.git'}""",
        f"""{{git: '${{{{ "https:" ~ "//me:{SECRET}@example.org/a" }}}}'}}""",
    ],
)
def test_a_secret_in_a_source_is_refused_and_not_repeated(megabuild, tiny, source):
    tiny.replace("megabuild.yaml", "{path: source}", source)
    before = contents(tiny.feedstock)
    process = megabuild("generate", tiny.feedstock, status=2)
    assert "megabuild.yaml:4" in process.stderr
    assert "credential helper" in process.stderr
    assert SECRET not in process.stdout + process.stderr
    assert contents(tiny.feedstock) == before


def test_a_missing_patch_stops_only_the_jobs_that_apply_it(tiny):
    patches = [{"if": 'blas == "openblas"', "then": ["a.patch", "b.patch"]}]
    tiny.change(matrix={"blas": ["generic", "openblas"]}, source={"patches": patches})
    assert "'a.patch' is missing, with 1 more" in run(PROGRAM, "generate", tiny.feedstock).stderr
    assert tiny.reasons("--only=blas=generic")
    refusal = run(*tiny.command("--only=blas=openblas"), status=2).stderr
    assert str(tiny.feedstock / "b.patch") in refusal
    assert not tiny.output.exists()

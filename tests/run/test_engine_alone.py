"""The generated recipe under plain rattler-build."""

import json

from projects import install, run


def test_each_job_gets_its_own_core_under_the_names_that_megabuild_gives(tiny):
    # Only a command reads the axis, so nothing else tells the engine that the cores differ.
    tiny.change(
        matrix={"python": ["3.12"], "taste": ["sweet", "sour"]},
        build={"defines": {"FLAVOR": "$taste"}},
    )
    tiny.build_with_engine_alone()

    channel = tiny.folder / "engine-alone"
    planned = {stage["package"] for stage in tiny.build("--dry-run").values()}
    assert {f"linux-64/{name}" for name in tiny.index(channel=channel)} == planned
    for taste in ("sweet", "sour"):
        prefix = install(tiny.folder / taste, [channel], f"tiny=*=taste_{taste}_*")
        assert (
            run(
                prefix / "bin" / "python", "-c", "import tiny; print(tiny.facts()['flavor'])"
            ).stdout
            == taste + "\n"
        )


def test_dependencies_that_drift_between_stages_are_caught(tiny):
    tiny.release_offset(3)
    tiny.change(matrix={"python": ["3.12"]}, bindings={"requirements": {"host": ["offset ==2"]}})
    log = tiny.build_with_engine_alone("--test=skip", status=1).stderr
    assert "[dependency-drift]" in log
    assert "offset is 2 0 here, and was 3 0 for the core" in log


def rendered_names(project):
    outputs = json.loads(project.build_with_engine_alone("--render-only").stdout)
    return [
        f"{output['recipe']['package']['name']}-{output['recipe']['build']['string']}"
        for output in outputs
    ]


def test_the_compiler_and_the_c_library_are_in_every_name(tiny):
    names = rendered_names(tiny)
    for pin in ({"c_compiler_version": "14"}, {"c_stdlib_version": "2.28"}):
        tiny.change(pins=pin)
        names += rendered_names(tiny)
    assert len(set(names)) == 9


def test_a_free_threaded_python_has_its_own_name(tiny):
    tiny.change(matrix={"python": ["3.10", "3.14", "3.14t"]})
    assert sorted(name.split("_h")[0] for name in rendered_names(tiny)[1:]) == [
        "tiny-py310",
        "tiny-py314",
        "tiny-py314t",
    ]

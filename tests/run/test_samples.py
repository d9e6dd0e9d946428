"""The projects under recipes/, against real BLAS, CUDA and PyTorch. They test their results."""

import pytest
from projects import ROOT, Project, install, run

PRODUCT = (
    "import minitorch as m; "
    "print(m.blas, m.built_with_cuda, (m.matrix([[1, 2]]) @ m.matrix([[3], [4]])).values)"
)


def product(project, *specs, **variables):
    prefix = install(project.folder / "-".join(specs), [project.output], *specs, **variables)
    return run(prefix / "bin" / "python", "-c", PRODUCT).stdout.strip()


def test_minitorch_with_cuda(tmp_path):
    project = Project(tmp_path, ROOT / "recipes" / "minitorch")
    report = project.build("--job=linux-64_cuda129_generic", "--only=python=3.12")
    assert (
        "Building CUDA object"
        in (project.output / "logs" / "linux-64_cuda129_generic_core.log").read_text()
    )
    assert (report["bindings 3.12"]["compiles"], report["bindings 3.12"]["core_compiles"]) == (1, 0)
    assert product(project, "minitorch-gpu", CONDA_OVERRIDE_CUDA="12.9") == "generic True [11.0]"


@pytest.mark.slow
def test_all_of_minitorch(tmp_path):
    project = Project(tmp_path, ROOT / "recipes" / "minitorch")
    report = project.build("--only=platform=linux-64")
    names = [entry["name"] for entry in project.index().values()]
    assert (names.count("libminitorch"), names.count("minitorch")) == (4, 16)
    assert {
        (stage["compiles"], stage["core_compiles"])
        for stage in report.values()
        if stage["kind"] == "bindings"
    } == {(1, 0)}
    assert (
        product(project, "minitorch", "python=3.11", CONDA_OVERRIDE_CUDA="12.9")
        == "mkl True [11.0]"
    )
    assert (
        product(project, "minitorch", "python=3.12", CONDA_OVERRIDE_CUDA="") == "mkl False [11.0]"
    )
    assert (
        product(project, "minitorch-cpu", "python=3.13", CONDA_OVERRIDE_CUDA="12.9")
        == "mkl False [11.0]"
    )
    assert (
        product(project, "minitorch-cpu", "python-freethreading", "libblas=*=*openblas")
        == "generic False [11.0]"
    )


@pytest.mark.parametrize(
    "pythons", ["3.12", pytest.param("3.11,3.12,3.13", marks=pytest.mark.slow)]
)
def test_minivision(tmp_path, pythons):
    project = Project(tmp_path, ROOT / "recipes" / "minivision")
    report = project.build(f"--only=python={pythons}")
    assert [name for name in report.names("done") if name.startswith("test bindings")] == [
        f"test bindings {python}" for python in pythons.split(",")
    ]
    core = next(entry for entry in project.index().values() if entry["name"] == "libminivision")
    assert [spec for spec in core["depends"] if "torch" in spec or "python" in spec] == [
        "libtorch >=2.10.0,<2.11.0a0"
    ]

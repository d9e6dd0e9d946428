#!/usr/bin/env python3
"""Compare recipes/pytorch with conda-forge's CPU packages for linux-64, without compiling it.

Compares names, build strings, run requirements and constraints. Then merges the published libtorch
and pytorch into a wheel, splits that by the spec's rules, and imports the result. Needs micromamba
and rattler-build on PATH.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "templates"))
from megabuild_stage.staged_files import files_under  # noqa: E402
from megabuild_stage.wheel_layout import InstalledWheel, Layout, Split  # noqa: E402

Json = dict[str, Any]
CHANNEL = ("--override-channels", "--channel=conda-forge")


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def render(recipe: Path, *options: str | Path) -> list[Json]:
    scratch = recipe.parent / "output"
    scratch.mkdir(exist_ok=True)
    result: list[Json] = json.loads(
        output(
            "rattler-build",
            "build",
            "--render-only",
            "--recipe",
            recipe,
            "--output-dir",
            scratch,
            *options,
        )
    )
    return result


def names(specs: Iterable[Any]) -> set[str]:
    texts = (
        spec if isinstance(spec, str) else spec.get("spec") or spec["source"] for spec in specs
    )
    return {re.split(r"[ =<>]", text)[0] for text in texts}


def without_hash(build: str) -> str:
    return re.sub(r"_h[0-9a-f]{7}", "", build)


def solved_run_requirements(recipe: Json, job_file: Path, work: Path) -> set[str]:
    """With run exports, from a copy: the engine solves no staging output or unbuilt pin."""
    is_core = recipe["package"]["name"] == "libtorch"
    compiled = (recipe["staging_caches"][0] if is_core else recipe)["requirements"]
    requirements = {
        kind: [spec for spec in compiled.get(kind, []) if isinstance(spec, str)]
        for kind in ("build", "host")
    }
    alone = {
        "package": {"name": "alone", "version": "1"},
        "requirements": requirements
        | {"ignore_run_exports": compiled.get("ignore_run_exports", {})},
    }
    (work / "alone").mkdir(exist_ok=True)
    (work / "alone" / "recipe.yaml").write_text(json.dumps(alone))
    python = re.search(r"py3(\d+)", recipe["build"]["string"])
    chosen = (
        ["--variant", f"python=3.{python[1]}.*", "--variant", "is_python_min=false"]
        if python
        else []
    )
    solved = render(work / "alone", "--with-solve", "--variant-config", job_file, *chosen)[0]
    own = [
        spec if isinstance(spec, str) else "libtorch"
        for spec in recipe["requirements"].get("run", [])
    ]
    return names(solved["finalized_dependencies"]["run"]["depends"]) | names(own)


def compare_package(recipe: Json, job_file: Path, work: Path) -> bool:
    name, version, build = (
        recipe["package"]["name"],
        recipe["package"]["version"],
        recipe["build"]["string"],
    )
    found = json.loads(output("micromamba", "search", "--json", *CHANNEL, f"{name}=={version}"))[
        "result"
    ]["pkgs"]
    published = next(
        (package for package in found if without_hash(package["build"]) == without_hash(build)),
        None,
    )
    print(
        f"{name} {version} {without_hash(build)}:",
        "published" if published else "not on the channel",
    )
    if not published:
        return False
    ours = {"constrains": names(recipe["requirements"].get("run_constraints", []))}
    try:
        ours["depends"] = solved_run_requirements(recipe, job_file, work)
    except subprocess.CalledProcessError as error:
        print(
            "  does not solve:", " ".join(error.stderr[error.stderr.find("Error:") :].split())[:400]
        )
    for field, own in ours.items():
        theirs = names(published[field])
        print(
            f"  {field}: {len(own & theirs)} alike, only here {sorted(own - theirs)}, "
            f"only there {sorted(theirs - own)}"
        )
    return True


def files_of(prefix: Path, package: str) -> set[str]:
    """A link is not a file, and a .pyc is made at packaging."""
    record = json.loads(next(prefix.glob(f"conda-meta/{package}-[0-9]*.json")).read_bytes())
    return {
        name
        for name in record["files"]
        if not (prefix / name).is_symlink() and not name.endswith(".pyc")
    }


def round_trip(core: Json, bindings: Json, work: Path) -> bool:
    prefix, build = work / "prefix", re.sub(r"_h[0-9a-f]{7}", "_h*", bindings["build"]["string"])
    output(
        "micromamba",
        "create",
        "--yes",
        "--prefix",
        prefix,
        *CHANNEL,
        f"pytorch={core['package']['version']}={build}",
    )
    site = next(prefix.glob("lib/python3.??/site-packages"))
    in_site = site.relative_to(prefix).as_posix() + "/"
    published = {name: files_of(prefix, name) for name in ("libtorch", "pytorch")}
    scripts = {name for name in published["pytorch"] if name.startswith("bin/")}
    with zipfile.ZipFile(work / "torch.whl", "w") as wheel:
        for name in sorted(published["libtorch"] | published["pytorch"] - scripts):
            wheel.write(
                prefix / name,
                name.removeprefix(in_site) if name.startswith(in_site) else f"torch/{name}",
            )
    output("micromamba", "remove", "--yes", "--force", "--prefix", prefix, *published)
    shutil.rmtree(site / "torch", ignore_errors=True)

    def new_files(before: set[Path]) -> set[str]:
        return {
            path.relative_to(prefix).as_posix()
            for path in set(files_under(prefix)) - before
            if not path.is_symlink()
        }

    script = core["staging_caches"][0]["build"]["script"]["content"]
    globs = [
        json.loads(line[len("stage.files(") : -1])
        for line in script
        if line.startswith("stage.files(")
    ]
    with zipfile.ZipFile(work / "torch.whl") as wheel:
        split, before = Split(wheel, globs, Layout(windows=False)), set(files_under(prefix))
        split.extract_core(prefix)
        ours, before = {"libtorch": new_files(before)}, set(files_under(prefix))
        wheel.extractall(site)
        installed = InstalledWheel(site, next(site.glob("torch-*.dist-info")).name, prefix)
        installed.record = {name: ["", ""] for name in wheel.namelist()}
    installed.give_up(split.core, split.python_libraries, link_back=True)
    ours["pytorch"] = new_files(before) | scripts
    for name, files in published.items():
        print(
            f"round trip, {name}: {len(files)} files, "
            f"placed otherwise: {sorted(files ^ ours[name])}"
        )
    check = ROOT / "recipes" / "pytorch" / "recipe" / "tests" / "check_torch.py"
    status = subprocess.run(
        [prefix / "bin" / "python", check, "linux-64", build.split("_")[1], "none"]
    ).returncode
    print("round trip: import torch and the package's own test", "failed" if status else "passed")
    return ours == published and status == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabuild", type=Path, default=ROOT / "build" / "release" / "megabuild")
    parser.add_argument("--pinning", type=Path, help="a pinning file, in place of today's")
    options = parser.parse_args()
    pinning = ["-e", options.pinning] if options.pinning else []
    os.environ["RATTLER_BUILD_COLOR"] = "never"
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        feedstock = shutil.copytree(ROOT / "recipes" / "pytorch", work / "feedstock")
        output(options.megabuild, "rerender", feedstock, *pinning)
        selection = ("--only=platform=linux-64", "--only=cuda=none")
        pairs = []
        for job in json.loads(
            output(options.megabuild, "matrix", feedstock, "--json", *selection, *pinning)
        )["jobs"]:
            job_file = feedstock / ".ci_support" / f"{job['config']}.yaml"
            recipes = [
                rendered["recipe"]
                for rendered in render(feedstock / "recipe", "--variant-config", job_file)
            ]
            compared = [recipe for recipe in recipes if compare_package(recipe, job_file, work)]
            by_name = {recipe["package"]["name"]: recipe for recipe in compared}
            if {"libtorch", "pytorch"} <= by_name.keys():
                pairs.append((by_name["libtorch"], by_name["pytorch"]))
        if not pairs:
            sys.exit("no libtorch and pytorch of this version and build number are on the channel")
        return 0 if round_trip(*pairs[0], work) else 1


if __name__ == "__main__":
    sys.exit(main())

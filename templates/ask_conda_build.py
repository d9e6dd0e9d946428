"""Run by conda-build's own Python. Reads question.json in its folder, and writes answer.json."""

import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from conda_build import api, render

# These hold this machine's paths, or are given apart.
LEFT_OUT = ("extra", "outputs", "source")


def outputs_of(question: dict[str, Any]) -> list[Any]:
    """The top level and each output, for each variant, rendered without a solve."""
    config = api.Config(
        croot=str(Path("root").resolve()),
        variant_config_files=[question["variants"]],
        channel_urls=question["channels"],
        override_channels=True,
        set_build_id=False,
    )
    tops = render.render_recipe(question["recipe"], config=config, bypass_env_check=True)
    # The top level's script and environments are in none of the outputs, which are cut from it.
    of_split_recipes = [
        top.copy() for top, *_ in tops if top.get_section("outputs") and not top.skip()
    ]
    outputs = render.render_metadata_tuples(
        tops, config=config, finalize=False, bypass_env_check=True
    )
    return [output for output, *_ in outputs] + of_split_recipes


def variables_named_in(recipe: Path) -> dict[str, str]:
    """Those that a template reads, or that `script_env` passes on, for any variant."""
    text = (recipe / "meta.yaml").read_text(encoding="utf-8", errors="replace")
    read = re.findall(r"""(?:environ|getenv)\W*(?:get\W*)?["'](\w+)""", text)
    lists = re.findall(r"script_env:(.*(?:\n\s*(?:[-#].*)?)*)", text)
    passed_on = re.findall(r"\b(\w+)\b(?!=)", re.sub("#.*", "", "\n".join(lists)))
    # conda-build gives templates its own values of these.
    names = {*read, *passed_on} - {"PATH", "PREFIX", "CPU_COUNT"}
    return {name: os.environ[name] for name in sorted(names) if name in os.environ}


def with_home(source: dict[str, Any]) -> dict[str, Any]:
    """conda-build takes ~ at the start of a path for the user's home."""
    local = {key: source[key] for key in ("path", "git_url") if source.get(key)}
    return {**source, **{key: os.path.expanduser(text) for key, text in local.items()}}  # noqa: PTH111


def describe(output: Any, variables: dict[str, str]) -> dict[str, Any]:
    return {
        "name": output.name(),
        "version": output.version(),
        "number": int(output.build_number() or 0),
        "variant": {key: output.config.variant[key] for key in output.get_used_vars()},
        "variables": variables,
        "reads_source": bool(output.needs_source_for_render),
        "sources": [with_home(source) for source in output.get_section("source")],
        "meta": {key: part for key, part in output.meta.items() if key not in LEFT_OUT},
    }


def solved_packages(outputs: list[Any]) -> Iterator[dict[str, str]]:
    """The build and host environments of each output, without the recipe's own packages."""
    own = re.compile("|".join(rf"{re.escape(output.name())}($|[\s=<>])" for output in outputs))
    for index, output in enumerate(outputs):
        for environment in ("build", "host"):
            _, records, _ = render.get_env_dependencies(
                output, environment, output.config.variant, own, permit_unsatisfiable_variants=True
            )
            for record in records:
                yield {
                    "environment": f"{environment} {index}",
                    "name": record.name,
                    "version": record.version,
                    "build": record.build,
                    "sha256": record.get("sha256", None) or "",
                }


def main() -> None:
    question = json.loads(Path("question.json").read_bytes())
    outputs = outputs_of(question)
    is_solve = question["question"] == "solve"
    variables = variables_named_in(Path(question["recipe"]))
    described = (describe(output, variables) for output in outputs)
    answer = list(solved_packages(outputs) if is_solve else described)
    # Templates may hold the folder of this render, which is new each time.
    here = json.dumps(str(Path.cwd()))[1:-1]
    text = json.dumps(answer, default=str).replace(here, "")
    Path("answer.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    sys.tracebacklimit = 0
    main()

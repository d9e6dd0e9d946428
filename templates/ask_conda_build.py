"""Run by conda-build's own Python. Reads question.json in its folder, and writes answer.json."""

import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from conda_build import api, render, utils


def outputs_of(question: dict[str, Any]) -> list[Any]:
    """Each output for each variant, rendered without a solve."""
    config = api.Config(
        croot=str(Path("root").resolve()),
        variant_config_files=[question["variants"]],
        channel_urls=question["channels"],
        override_channels=True,
        set_build_id=False,
    )
    rendered = api.render(question["recipe"], config=config, finalize=False, bypass_env_check=True)
    return [output for output, *_ in rendered]


def describe(output: Any) -> dict[str, Any]:
    passed_on = utils.ensure_list(output.get_value("build/script_env"))
    return {
        "name": output.name(),
        "version": output.version(),
        "number": int(output.build_number() or 0),
        "variant": {key: output.config.variant[key] for key in output.get_used_vars()},
        "script_env": {name: os.environ.get(name) for name in passed_on if "=" not in name},
        "sources": output.get_section("source"),
        # What is left out holds this machine's paths, or is given apart.
        "meta": {key: part for key, part in output.meta.items() if key not in ("extra", "source")},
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
    answer = list(solved_packages(outputs) if is_solve else map(describe, outputs))
    # Templates may hold the folder of this render, which is new each time.
    here = json.dumps(str(Path.cwd()))[1:-1]
    text = json.dumps(answer, default=str).replace(here, "")
    Path("answer.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    sys.tracebacklimit = 0
    main()

"""Run by conda-build's own Python, as the `__main__.py` of a folder.

It answers the questions in that folder's questions.json, and then runs conda-build with its own
arguments, if it has any. One process does all that, because each new one takes many seconds to
load conda and the channels' indexes.
"""

import gc
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from conda.base.context import context
from conda_build import render
from conda_build.cli import main_build
from conda_build.config import get_channel_urls, get_or_merge_config

# These hold this machine's paths, or are given apart.
LEFT_OUT = ("extra", "outputs", "source")
# A setup.py runs in conda-build's process, and its modules would stay for the next render.
MAY_RUN_SETUP_PY = re.compile(rb"load_setup|\{%[-+]?\s*(include|import|from|extends)\b")
FOLDER = Path(__file__).parent


def config_for(options: Any, root: Path) -> Any:
    """That of a build with these options, but for its folder. The build takes over its solves."""
    context.__init__(argparse_args=options)
    config = get_or_merge_config(None, **vars(options) | {"croot": str(root)})
    config.channel_urls = get_channel_urls(vars(options))
    return config


def outputs_of(recipe: str, config: Any) -> list[Any]:
    """The top level and each output, for each variant, rendered without a solve."""
    tops = render.render_recipe(recipe, config=config, bypass_env_check=True)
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


def answer(question: dict[str, Any], root: Path) -> None:
    _, options = main_build.parse_args(question["arguments"])
    (recipe,) = options.recipe
    outputs = outputs_of(recipe, config_for(options, root))
    variables = variables_named_in(Path(recipe))
    described = (describe(output, variables) for output in outputs)
    items = list(solved_packages(outputs) if question["kind"] == "solve" else described)
    # Templates may hold the folder of this render, which is new each time.
    here = json.dumps(str(root.parent))[1:-1]
    unfinished = Path(question["answer"] + ".part")
    unfinished.write_text(json.dumps(items, default=str).replace(here, ""), encoding="utf-8")
    unfinished.replace(question["answer"])


def main() -> int:
    # An index is a great many objects that all stay, so frequent searches for garbage only cost.
    gc.set_threshold(100_000)
    # conda-build forgets --override-channels as it goes, and would add those of the user's condarc.
    type(context).channels = ()
    with_seed = dict(os.environ)
    if os.environ.pop("MEGABUILD_SEED", None):
        del os.environ["PYTHONHASHSEED"]
    root, arguments = Path("root").resolve(), sys.argv[1:]
    if arguments in ([], ["--one-question"]):
        sys.tracebacklimit = 0
    if arguments == ["--one-question"]:
        answer(json.load(sys.stdin), root)
        return 0
    for question in json.loads((FOLDER / "questions.json").read_bytes()):
        question["arguments"] = question["arguments"] or arguments
        if MAY_RUN_SETUP_PY.search(Path(question["arguments"][0], "meta.yaml").read_bytes()):
            command = [sys.executable, str(FOLDER), "--one-question"]
            apart = subprocess.run(command, input=json.dumps(question).encode(), env=with_seed)
            if apart.returncode:
                return apart.returncode
        else:
            answer(question, root)
    # It may hold a copy of the source.
    shutil.rmtree(root, ignore_errors=True)
    return int(main_build.execute(arguments)) if arguments else 0


if __name__ == "__main__":
    sys.exit(main())

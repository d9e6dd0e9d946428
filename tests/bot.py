"""Plays conda-forge's bot (regro/cf-scripts) on a feedstock's recipe/recipe.yaml."""

import re

import yaml
from folders import write

NUMBER_KEYS = ("build_number", "build", "number")


def merge_neighbours(node):
    """Joins two items of a list that have the same condition, or where the second is `A and B`."""
    if isinstance(node, dict):
        return {key: merge_neighbours(value) for key, value in node.items()}
    if not isinstance(node, list):
        return node
    merged = []
    for item in node:
        last = merged[-1] if merged else None
        if all(isinstance(one, dict) and one.keys() == {"if", "then"} for one in (last, item)):
            earlier, later = (
                one["then"] if isinstance(one["then"], list) else [one["then"]]
                for one in (last, item)
            )
            if item["if"] == last["if"]:
                last["then"] = earlier + later
                continue
            if item["if"].startswith(last["if"] + " and "):
                last["then"] = [*earlier, {**item, "if": item["if"][len(last["if"]) + 5 :]}]
                continue
        merged.append(item)
    return [merge_neighbours(item) for item in merged]


def rewrite(feedstock, text, number_after):
    """Sets the number, and writes the whole file in another layout, with its header kept."""
    recipe = yaml.safe_load(text)
    old = re.search(r"(?:build|number):\s*(\d+)", text)
    key = next(key for key in recipe["context"] if key in NUMBER_KEYS)
    recipe["context"][key] = number_after(int(old[1]) if old else 0)
    body = yaml.safe_dump(merge_neighbours(recipe), sort_keys=False, width=320)
    write(feedstock, {"recipe/recipe.yaml": text[: text.index("\n\n") + 2] + body})


def update_version(feedstock, version, checksums=None):
    """`checksums` has the new one for each old one."""
    text = (feedstock / "recipe/recipe.yaml").read_text()
    text = re.sub(r"(?m)^( +version:) .*", rf'\1 "{version}"', text, count=1)
    for old, new in (checksums or {}).items():
        text = text.replace(old, new)
    rewrite(feedstock, text, lambda _: 0)


def rebuild(feedstock, name=None, migration=None, step=1):
    if name:
        write(feedstock, {f".ci_support/migrations/{name}.yaml": migration})
    rewrite(feedstock, (feedstock / "recipe/recipe.yaml").read_text(), lambda old: old + step)

"""On seeded feedstocks, the jobs are those of a simple model that expands every key."""

import itertools
import random

import pytest
import yaml
from folders import write

VERSIONS = ["1.2", "1.9", "1.10", "2.0", "2.1", "10.0"]


def rank(value):
    return VERSIONS.index(value)


class Model:
    """A table of rows for each group of keys that vary together.

    Each change returns the file that makes it.
    """

    def __init__(self, chance):
        self.chance = chance
        self.keys = [f"key{letter}" for letter in "abcdefg"]
        shuffled = chance.sample(self.keys, len(self.keys))
        cuts = [
            0,
            *sorted(chance.sample(range(1, len(shuffled)), chance.randint(2, 4))),
            len(shuffled),
        ]
        self.tables = {tuple(shuffled[start:end]): [] for start, end in itertools.pairwise(cuts)}

    def rows(self, group, count):
        return [tuple(self.chance.choice(VERSIONS) for _ in group) for _ in range(count)]

    @staticmethod
    def lists(group, rows):
        return {key: [row[column] for row in rows] for column, key in enumerate(group)}

    def replace(self, groups):
        file = {}
        for group in groups:
            self.tables[group] = self.rows(group, self.chance.randint(1, 3))
            file |= self.lists(group, self.tables[group])
        return file

    def migrate(self):
        group = self.chance.choice(list(self.tables))
        old = self.tables[group]
        operation = self.chance.choice(["raise", "key_add", "key_remove"])
        header = {"__migrator": {"operation": operation, "primary_key": group[0]}}
        if operation == "key_add":
            new = self.rows(group, self.chance.randint(1, 2))
            if not set(new) <= set(old):
                self.tables[group] = sorted(sorted({*old, *new}), key=lambda row: rank(row[0]))
            return header | self.lists(group, new)
        if operation == "key_remove" and len({row[0] for row in old}) > 1:
            gone = self.chance.choice(old)[0]
            first_rows = {row[0]: row for row in reversed(old) if row[0] != gone}
            self.tables[group] = [first_rows[value] for value in sorted(first_rows, key=rank)]
            return header | {group[0]: [gone]}
        new = self.rows(group, self.chance.randint(1, 3))
        raised = [
            tuple(max(pair, key=rank) for pair in zip(*rows, strict=True))
            for rows in zip(old, new, strict=False)
        ]
        self.tables[group] = raised + old[len(raised) :] + new[len(raised) :]
        return self.lists(group, new)


def every_variant(tables):
    keys = list(itertools.chain(*tables))
    return [
        dict(zip(keys, itertools.chain(*rows), strict=True))
        for rows in itertools.product(*tables.values())
    ]


def variants_in(job, keys):
    """What an engine builds from one job file."""
    groups = [tuple(group) for group in job.get("zip_keys", [])]
    groups += [(key,) for key in keys if not any(key in group for group in groups)]
    return every_variant(
        {group: list(zip(*(job[key] for key in group), strict=True)) for group in groups}
    )


def recipe_files(tool, outputs, skipped_key, skipped_value):
    condition = f"{skipped_key} == '{skipped_value}'"
    if tool == "rattler-build":
        listed = [
            {"package": {"name": name}, "requirements": {"host": list(keys)}}
            for name, keys in outputs.items()
        ]
        recipe = {"recipe": {"version": "1"}, "build": {"skip": condition}, "outputs": listed}
        return {"recipe/recipe.yaml": yaml.safe_dump(recipe)}
    text = f"package:\n  name: demo\nbuild:\n  skip: true  # [{condition}]\noutputs:\n"
    for name, keys in outputs.items():
        text += f"  - name: {name}\n    requirements:\n      host:\n" + "".join(
            f"        - {key}\n" for key in keys
        )
    return {"recipe/meta.yaml": text}


@pytest.mark.parametrize("tool", ["conda-build", "rattler-build"])
@pytest.mark.parametrize("seed", range(60))
def test_jobs_build_each_variant_once(megabuild, tmp_path, tool, seed):
    chance = random.Random(seed)
    model = Model(chance)
    groups = list(model.tables)
    files = {
        "conda-forge.yml": {"conda_build_tool": tool, "provider": {"osx": "None", "win": "None"}},
        "pinning.yaml": model.replace(groups)
        | {"zip_keys": [list(group) for group in groups if len(group) > 1]},
        "recipe/conda_build_config.yaml": model.replace(chance.sample(groups, 1)),
    }
    for timestamp, name in enumerate(chance.sample("wxyz", chance.randint(0, 4))):
        files[f".ci_support/migrations/{name}.yaml"] = {"migrator_ts": timestamp} | model.migrate()
    used = chance.sample(model.keys, chance.randint(2, 5))
    shared = used[: chance.randint(1, len(used))]
    variants = every_variant(model.tables)
    skipped = chance.choice(variants)[used[0]]
    write(tmp_path, {name: yaml.safe_dump(content) for name, content in files.items()})
    write(tmp_path, recipe_files(tool, {"core": shared, "bindings": used}, used[0], skipped))

    megabuild("rerender", tmp_path, "-e", tmp_path / "pinning.yaml")

    def values(variant, keys):
        return tuple(variant[key] for key in keys)

    expected = {}
    for variant in variants:
        if variant[used[0]] != skipped:
            expected.setdefault(values(variant, shared), set()).add(values(variant, used))
    jobs = [yaml.safe_load(path.read_text()) for path in tmp_path.glob(".ci_support/*.yaml")]
    built = [sorted(values(variant, used) for variant in variants_in(job, used)) for job in jobs]
    assert sorted(built) == sorted(map(sorted, expected.values()))
    assert all(job.keys() & set(model.keys) == set(used) for job in jobs)

"""Holds generated CI files to the validators, and to the rules that those do not know."""

import re

import yaml
from ci_services import azure_jobs, checker
from projects import run


def workflow(feedstock, name="conda-build.yml"):
    return yaml.safe_load((feedstock / ".github" / "workflows" / name).read_text())


def github_entries(feedstock, key="CONFIG"):
    """The entries of every matrix, by the name of their job file or by id."""
    jobs = (
        workflow(feedstock)["jobs"].values()
        if (feedstock / ".github/workflows/conda-build.yml").exists()
        else []
    )
    return {entry[key]: entry for job in jobs for entry in job["strategy"]["matrix"]["include"]}


def providers(feedstock):
    found = dict.fromkeys(github_entries(feedstock), "github_actions")
    if (feedstock / "azure-pipelines.yml").exists():
        found |= {
            job["variables"]["CONFIG"]: "azure"
            for job in azure_jobs(feedstock).values()
            if "variables" in job
        }
    return found


def check_dependencies(feedstock):
    """The jobs that a job needs or reads the outputs of exist, as does its entry in the script."""
    graphs, ids = [], set(github_entries(feedstock, "id"))
    if ids:
        graphs.append((workflow(feedstock, "megabuild-job.yml")["jobs"], "needs", "if"))
        assert all(
            len(job["strategy"]["matrix"]["include"]) <= 256
            for job in workflow(feedstock)["jobs"].values()
        )
    if (feedstock / "azure-pipelines.yml").exists():
        graphs.append((azure_jobs(feedstock), "dependsOn", "condition"))
        ids |= {
            job["variables"]["MEGABUILD_JOB"]
            for job in graphs[-1][0].values()
            if "variables" in job
        }
    for jobs, needs_key, condition_key in graphs:
        placed = set()
        needs = {name: job.get(needs_key, []) for name, job in jobs.items()}
        needs = {
            name: {needed} if isinstance(needed, str) else set(needed)
            for name, needed in needs.items()
        }
        while ready := {name for name in jobs if needs[name] <= placed} - placed:
            placed |= ready
        assert placed == jobs.keys()
        for name, job in jobs.items():
            assert re.fullmatch(r"[A-Za-z]\w{0,98}", name, re.ASCII)
            assert (
                set(re.findall(r"(?:needs|dependencies)\.(\w+)", job.get(condition_key, "")))
                <= needs[name]
            )
    assert ids == set(
        re.findall(
            r"^(\w+)\)$", (feedstock / ".scripts/megabuild-job.sh").read_text(), re.MULTILINE
        )
    )


def validate(feedstocks):
    """Each validator starts once, for all the feedstocks, and sees each text once."""

    def files(*patterns):
        paths = [
            path for folder in feedstocks for pattern in patterns for path in folder.glob(pattern)
        ]
        return list({path.read_bytes(): path for path in paths}.values())

    for feedstock in feedstocks:
        check_dependencies(feedstock)
        # actionlint follows a call of another workflow only inside a repository.
        (feedstock / ".git").mkdir(exist_ok=True)
    workflows = files(".github/workflows/*.yml")
    pipelines = files("azure-pipelines.yml", ".azure-pipelines/*.yml", ".scripts/*.yml")
    run(checker("actionlint"), "-shellcheck", checker("shellcheck"), *workflows)
    run(checker("zizmor"), "--offline", "--strict-collection", *workflows)
    run(checker("check-jsonschema"), "--builtin-schema", "vendor.github-workflows", *workflows)
    azure = ("--builtin-schema", "vendor.azure-pipelines", "--regex-variant", "nonunicode")
    run(checker("check-jsonschema"), *azure, *pipelines)
    run(checker("shellcheck"), *files(".scripts/*.sh"))
    for script in files("build-locally.py"):
        compile(script.read_text(), script, "exec")

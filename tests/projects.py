"""A feedstock in a folder of its own, and the ways in which tests build and inspect it."""

import contextlib
import fcntl
import hashlib
import io
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / os.environ.get("MEGABUILD_PRESET", "release") / "megabuild"
USERS_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
USUAL_PACKAGES = os.environ.get("RATTLER_CACHE_DIR", str(USERS_CACHE / "rattler" / "cache"))


def tool(name):
    return Path(os.environ["MEGABUILD_TOOLCHAIN"]) / "bin" / name


def run(*command, status=0, **options):
    process = subprocess.run(command, capture_output=True, text=True, timeout=3000, **options)
    assert process.returncode == status, process.stdout[-1000:] + process.stderr[-6000:]
    return process


def new_repository(folder):
    """Make the folder a git repository that takes commits, and give its git command."""
    git = ("git", "-C", folder)
    run(*git, "init")
    run(*git, "config", "user.name", "test")
    run(*git, "config", "user.email", "test@example.org")
    return git


def wait_until(condition):
    deadline = time.monotonic() + 900
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def processes_of(project):
    """The names, by id, of the processes that have one of the project's folders in a variable."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/environ"):
        with contextlib.suppress(OSError):
            if bytes(project.folder) + b"/" in path.read_bytes():
                found[int(path.parent.name)] = path.with_name("comm").read_text().strip()
    return found


def add_package(channel, name, version, files, depends=(), build="0"):
    """Put a noarch package of these text files into a channel."""
    index = {
        "name": name,
        "version": version,
        "build": build,
        "build_number": 0,
        "depends": depends,
        "subdir": "noarch",
    }
    index["noarch"] = "generic"
    members = {
        **files,
        "info/index.json": json.dumps(index),
        "info/files": "\n".join(set(files) - {"info/run_exports.json"}),
    }
    path = channel / "noarch" / f"{name}-{version}-{build}.tar.bz2"
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:bz2") as archive:
        for member, text in members.items():
            entry = tarfile.TarInfo(member)
            entry.size = len(text.encode())
            entry.mode = 0o755 if member.startswith("bin/") else 0o644
            archive.addfile(entry, io.BytesIO(text.encode()))
    listing = path.with_name("repodata.json")
    repodata = json.loads(listing.read_text()) if listing.exists() else {"packages": {}}
    content = path.read_bytes()
    repodata["packages"][path.name] = {
        **index,
        "sha256": hashlib.sha256(content).hexdigest(),
        "size": len(content),
    }
    listing.write_text(json.dumps(repodata))


def install(prefix, channels, *specs, **variables):
    client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))))
    # micromamba cannot read a channel whose path has a space.
    links = [Path(tempfile.mkdtemp(dir=prefix.parent)) / "channel" for _ in channels]
    for link, channel in zip(links, channels, strict=True):
        link.symlink_to(channel)
    options = [f"--channel={channel}" for channel in (*links, "conda-forge")]
    # Tests make different packages of one name, so they take turns with the client's package cache.
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        command = [
            client,
            "create",
            "--yes",
            "--quiet",
            "--prefix",
            prefix,
            "--override-channels",
            *options,
            *specs,
        ]
        run(*command, env={**os.environ, **variables})
    return prefix


def merge(settings, changes):
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(settings.get(key), dict):
            merge(settings[key], value)
        elif value is None:
            del settings[key]
        else:
            settings[key] = value


class Report(dict):
    """The stages of a run, by name. With several jobs, each name follows its job's."""

    def __init__(self, process):
        self.whole = json.loads(process.stdout)
        self.messages = process.stderr
        stages = self.whole["stages"]
        several = len({stage["job"] for stage in stages}) > 1
        super().__init__(
            (f"{stage['job']} {stage['name']}" if several else stage["name"], stage)
            for stage in stages
        )

    def names(self, state):
        return [name for name, stage in self.items() if stage["state"] == state]


class Project:
    def __init__(self, folder, template=None):
        self.folder = folder
        self.feedstock = folder / "my féedstock"
        self.output = folder / "my chännel"
        self.channels = []
        if template:
            shutil.copytree(template, self.feedstock, ignore=shutil.ignore_patterns("output"))

    def change(self, **changes):
        """Lay settings over the spec's. None removes one."""
        path = self.feedstock / "megabuild.yaml"
        spec = yaml.safe_load(path.read_text())
        merge(spec, changes)
        path.write_text(yaml.safe_dump(spec, sort_keys=False))

    def replace(self, name, old, new):
        path = self.feedstock / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def command(self, *arguments):
        folders = {
            "output-dir": self.output,
            "build-root": self.folder / "b",
            "cache-dir": self.folder / "cache",
        }
        options = [f"--{name}={path}" for name, path in folders.items()]
        return [
            PROGRAM,
            "build",
            self.feedstock,
            *options,
            *(f"--channel={path}" for path in self.channels),
            *arguments,
        ]

    def build(self, *arguments, status=0, **options):
        return Report(run(*self.command("--json", *arguments), status=status, **options))

    def drop_spares(self):
        """For before the folder is copied, which would take a whole build environment along."""
        for folder in self.folder.glob("b/*/spare"):
            shutil.rmtree(folder)

    def reasons(self, *arguments):
        """Why each stage other than a test would run."""
        plan = self.build("--dry-run", *arguments)
        return {
            name: stage["reason"]
            for name, stage in plan.items()
            if stage["reason"] and stage["kind"] != "test"
        }

    def build_with_engine_alone(self, *arguments, status=0):
        run(PROGRAM, "generate", self.feedstock)
        channels = [f"--channel={channel}" for channel in (*self.channels, "conda-forge")]
        return self.run_engine(*channels, *arguments, status=status)

    def run_engine(self, *arguments, status=0):
        recipe, output = self.feedstock / "recipe", self.folder / "engine-alone"
        command = [
            tool("rattler-build"),
            "build",
            "--recipe",
            recipe,
            "--output-dir",
            output,
            *arguments,
        ]
        return run(
            *command, "--log-style=plain", "--wrap-log-lines=false", "--color=never", status=status
        )

    def index(self, platform="linux-64", channel=None):
        """The channel's packages, after checking that its index and its files agree."""
        folder = (channel or self.output) / platform
        entries = json.loads((folder / "repodata.json").read_text())["packages.conda"]
        assert {name: entry["sha256"] for name, entry in entries.items()} == {
            path.name: hashlib.sha256(path.read_bytes()).hexdigest()
            for path in folder.glob("*.conda")
        }
        return entries


class Tiny(Project):
    """tests/run/tiny, with the header-only package that it depends on."""

    def __init__(self, folder):
        super().__init__(folder, ROOT / "tests" / "run" / "tiny")
        self.channels = [folder / "dependencies"]
        self.release_offset(2)

    def release_offset(self, value):
        add_package(
            self.channels[0],
            "offset",
            str(value),
            {"include/offset.h": f"#define OFFSET {value}\n"},
        )

    def add_steps(self, script, *steps):
        """Have the core's build run a script once for each step, after its compiles."""
        path = self.folder / "step.sh"
        path.write_text(script)
        self.change(build={"defines": {"STEPS": ";".join(steps), "STEP_SCRIPT": str(path)}})

    def facts(self, python, channel=None):
        """What the module says of itself, once installed from the channel."""
        prefix = self.folder / "installed"
        shutil.rmtree(prefix, ignore_errors=True)
        install(prefix, [channel or self.output], "tiny", f"python={python}")
        return json.loads(
            run(
                prefix / "bin" / "python",
                "-c",
                "import json, tiny; print(json.dumps(tiny.facts()))",
            ).stdout
        )

"""Volumes of real sizes, in a mount namespace that ends with the test."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from projects import run


class Mounts:
    def __init__(self):
        as_user = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]
        if (
            not shutil.which("unshare")
            or subprocess.run(["unshare", *as_user, "--mount", "true"]).returncode
        ):
            pytest.skip("this system gives a test no mount namespace")
        command = ["unshare", *as_user, "--mount", "sh", "-c", "echo && exec cat"]
        self.holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.holder.stdout.readline()
        self.enter = ["nsenter", f"--target={self.holder.pid}", "--mount"]
        self.enter += ["--user", "--preserve-credentials"] if as_user else []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.holder.communicate()

    def run(self, *command, **options):
        return run(*self.enter, *command, **options)

    def add(self, folder, megabytes, *options):
        folder.mkdir(parents=True, exist_ok=True)
        self.run(
            "mount",
            "-t",
            "tmpfs",
            "-o",
            ",".join([f"size={megabytes}000000", *options]),
            "test",
            folder,
        )
        return folder

    def resize(self, folder, megabytes):
        self.run("mount", "-o", f"remount,size={megabytes}000000", folder)

    def seen(self, path):
        """The way to a path in the namespace from outside."""
        return Path(f"/proc/{self.holder.pid}/root{path}")

"""The stages of a project that builds with Meson."""

from __future__ import annotations

from pathlib import Path

from . import meson, twins
from .bindings import Bindings
from .core import Core
from .shell import run
from .stage import Stage


class Meson(Stage):
    """`defines` are Meson's options, and components its install tags."""

    def configure(self) -> None:
        defaults = {
            "buildtype": "release",
            "prefix": self.library_prefix.as_posix(),
            "libdir": "lib",
        }
        again = ["--reconfigure"] if self.tree.is_mesons() else []
        if self.python:
            # On Windows, site-packages is not below the prefix that Meson is given.
            for name in ("python.platlibdir", "python.purelibdir"):
                self.defines.setdefault(name, "$SP_DIR")
        arguments = meson.setup_arguments(self, defaults)
        run("meson", "setup", *again, *arguments, self.tree.folder, self.source)
        for target, sources in self.tree.sources_by_target().items():
            twins.guard_link(target, sources)

    def install_into(self, destination: Path) -> None:
        tags = ["--tags", ",".join(self.steps.components)] if self.steps.components else []
        run(
            "meson",
            "install",
            "-C",
            self.tree.folder,
            "--no-rebuild",
            *tags,
            "--destdir",
            destination,
        )


class MesonCore(Meson, Core):
    pass


class MesonBindings(Meson, Bindings):
    pass

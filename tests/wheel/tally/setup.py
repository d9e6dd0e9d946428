"""The other backend. Like many, it ignores CMAKE_ARGS and names its folder after the Python."""

import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildWithCMake(build_ext):
    def build_extension(self, extension):
        # setuptools has other names for its own folder, so what is linked here is not packed.
        linked = f"-DCMAKE_LIBRARY_OUTPUT_DIRECTORY={Path('build/lib').resolve()}"
        self.spawn(
            ["cmake", "-B", self.build_temp, linked, f"-DPython_EXECUTABLE={sys.executable}"]
        )
        self.spawn(["cmake", "--build", self.build_temp])
        self.spawn(
            ["cmake", "--install", self.build_temp, "--prefix", str(Path(self.build_lib).resolve())]
        )
        # Only the Python that wrote this file may pack it.
        Path(self.build_lib, "tally", f"only_for_3{sys.version_info.minor}.txt").touch()


setup(
    packages=["tally"],
    ext_modules=[Extension("tally._C", [])],
    cmdclass={"build_ext": BuildWithCMake},
)

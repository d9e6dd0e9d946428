import subprocess

import pytest
import windows


@pytest.fixture(scope="module", params=["native", "wine"])
def system(request):
    return request.param


@pytest.fixture(scope="module")
def probe(system, build_folder):
    """Start os_probe, as built for this machine or for Windows."""
    program, variables = [build_folder / "tests" / "os_probe"], None
    if system == "wine":
        variables = windows.wine_variables()
        windows.compiled()
        program = ["wine", windows.FOLDER / "tests" / "os_probe.exe"]

    def start(*arguments):
        return subprocess.Popen(
            [*program, *arguments], env=variables, stdout=subprocess.PIPE, encoding="utf-8"
        )

    return start

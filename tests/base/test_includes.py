"""The check that each folder of src/ includes only what its row in src/CMakeLists.txt allows."""

import pytest
from folders import write
from projects import ROOT, run, tool

SOURCES = {
    "CMakeLists.txt": "add_folder(low)\nadd_folder(high USES low LIBRARIES json)\n",
    "low/a.hpp": "#include <boost/url.hpp>\n",
    "high/b.cpp": '#include "high/b.hpp"\n#include "low/a.hpp"\n',
}


def check(folder, changes, status):
    write(folder, SOURCES | changes)
    script = ROOT / "cmake" / "check_includes.cmake"
    return run(tool("cmake"), f"-Dsources={folder}", "-P", script, status=status).stderr


def test_includes_that_follow_the_table_pass(tmp_path):
    assert check(tmp_path, {}, 0) == ""


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"low/deep/c.cpp": '#include "high/b.hpp"\n'}, "src/low/deep/c.cpp: low may not use high"),
        ({"new/c.cpp": ""}, "new has no row"),
        ({"CMakeLists.txt": "add_folder(low USES high)\nadd_folder(high USES low)\n"}, "not above"),
    ],
)
def test_a_breach_is_named(tmp_path, changes, message):
    assert message in check(tmp_path, changes, 1)

"""What one stage leaves for the next: copies, tools and indexes. None of it may change a result."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler

from folders import write
from packages import members
from projects import PROGRAM, add_package, run
from servers import serving

CORE, OLDER, NEWER = "core", "bindings 3.12", "bindings 3.13"


def copies(project, stage):
    """How many files the stage's work folder got, and how many of them were copied."""
    log = (project.output / "logs" / f"linux-64_{stage.replace(' ', '_')}.log").read_text()
    return tuple(map(int, re.search(r"with (\d+) files, and had to copy (\d+)", log).groups()))


def test_each_python_gets_the_cores_tree_and_only_changed_files_are_copied(tiny):
    write(tiny.feedstock / "source", {f"data/{number}": "clean" for number in range(200)})
    spoil = (
        "cp -p data/1 old; printf dirty > data/1; touch -r old data/1; rm data/2; touch data/new"
    )
    check = 'test "$(cat data/1 data/2)" = cleanclean -a ! -e data/new -a ! -e old'
    tools = f'stat -c %i "$BUILD_PREFIX/bin" >> {tiny.folder}/tools'
    tiny.change(bindings={"before": [check, spoil, tools]})

    tiny.build("--no-test", "--need=1GB")

    assert copies(tiny, CORE) == (206, 206)
    assert copies(tiny, OLDER)[1] > 206 and copies(tiny, NEWER)[1] < 50
    first, second = (tiny.folder / "tools").read_text().split()
    assert first == second

    write(tiny.feedstock / "source", {"data/3": "newer"})
    (tiny.feedstock / "source/data/4").unlink()
    tiny.change(bindings={"before": [check, 'test "$(cat data/3)" = newer -a ! -e data/4']})
    tiny.build("--no-test", "--need=1GB", "--only=python=3.12")
    # The six files at the top were moved, which looks like a change.
    assert copies(tiny, CORE) == (205, 7) and copies(tiny, OLDER)[1] < 50


def test_tools_that_a_stage_has_changed_do_not_reach_the_next(tiny):
    stray = '"$BUILD_PREFIX/share/stray"'
    leave = [f"test ! -e {stray}", f"touch {stray}"]
    tiny.change(core={"before": leave}, bindings={"before": leave})
    assert tiny.build("--no-test", "--need=1GB").names("done") == [CORE, OLDER, NEWER]


def test_the_core_gets_its_licences_and_test_files_from_the_parked_source(tiny):
    names = ["LICENSE.a", "LICENSE.b", "legal/NOTICE", "checks/one", "other"]
    write(tiny.feedstock / "source", {name: name for name in names})
    test = {"script": "test -f checks/one", "files": {"source": ["checks/"]}}
    tiny.change(
        matrix=None, bindings=None, about={"license_file": "LICENSE*"}, core={"tests": [test]}
    )

    def licences(report):
        files = members(tiny.output / report[CORE]["package"], "info")
        return sorted(text.decode() for name, text in files.items() if "/licenses/" in name)

    assert licences(tiny.build()) == ["LICENSE.a", "LICENSE.b"]
    (stored,) = tiny.folder.glob("b/*/trees/*/staging_*/work_dir")
    assert not (stored / "other").exists()

    tiny.change(about={"license_file": ["./legal/NOTICE"]})
    again = tiny.build()
    assert licences(again) == ["legal/NOTICE"] and again[CORE]["compiles"] == 0


def test_the_stages_script_leaves_the_edits_alone_when_it_is_run_in_a_shell(tiny):
    tiny.change(matrix=None, bindings=None)
    tiny.replace("source/base.c", "return", "retrun")
    tiny.build(status=1)
    _, _, feedstock, *flags = tiny.command()
    script = "sed -i s/retrun/return/ base.c; python conda_build_script.py; grep return base.c"
    inside = run(
        PROGRAM, "shell", f"--feedstock-directory={feedstock}", *flags, "--", "sh", "-ec", script
    )
    assert "Edited: base.c" in inside.stderr


def test_a_run_fetches_an_index_once_and_the_next_run_looks_again(tiny):
    fetched = []

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            fetched.append(self.path)
            # A file's time has only whole seconds here.
            del self.headers["If-Modified-Since"]
            return super().do_GET()

    tiny.change(matrix={"python": ["3.12"]})
    folder = tiny.channels[0]
    with serving(partial(Handler, directory=folder)) as address:
        tiny.channels = [address]
        tiny.build()
        assert fetched.count("/noarch/repodata.json") == 1
        tiny.channels = [folder]
        tiny.release_offset(3)
        tiny.channels = [address]
        assert "offset" in tiny.build("--no-test")[CORE]["reason"]


def test_a_test_links_its_dependencies_from_the_package_cache(tiny):
    script = f"grep -h extracted_package_dir $PREFIX/conda-meta/offset-* >> {tiny.folder}/places"
    test = {"script": script, "requirements": {"run": ["offset"]}}
    tiny.change(matrix=None, bindings=None, core={"tests": [test]})
    tiny.build()
    assert "/pkgs/offset-2-0" in (tiny.folder / "places").read_text()


def test_a_package_that_a_test_writes_into_leaves_the_cache(tiny):
    # The name is new each time, so no other test shares the package.
    name = f"helper{tiny.folder.stat().st_mtime_ns}"
    add_package(tiny.channels[0], name, "1", {"helper.txt": "clean"})
    script = 'test "$(cat $PREFIX/helper.txt)" = clean; echo dirty >> $PREFIX/helper.txt'
    test = {"script": script, "requirements": {"run": [name]}}
    tiny.change(matrix=None, bindings=None, core={"tests": [test]})
    assert f"wrote into files of {name}-1-0," in tiny.build().messages
    assert tiny.build("--rebuild").names("done") == [CORE, "test core"]


def test_what_an_activation_script_writes_into_the_work_folder_stays(tiny):
    script = {"etc/conda/activate.d/greet.sh": 'echo hello > "$HOME/.greeting"\n'}
    add_package(tiny.channels[0], "greeter", "1", script)
    check = {"before": ['grep hello "$SRC_DIR/.greeting"']}
    tiny.change(requirements={"build": ["greeter"]}, core=check, bindings=check)
    assert tiny.build("--no-test").names("done") == [CORE, OLDER, NEWER]

"""The shell templates, on scripts in each shape that rattler-build has written since 0.63.

The shapes follow its source, in crates/rattler_build_script, since only one release is installed.
"""

import os
import shlex
import shutil
from pathlib import Path

import pytest
import windows
from folders import write
from projects import ROOT, run

# The first minor release of each shape.
RELEASES = [63, 66, 68, 69]
BASH = shutil.which("bash")


def program(path, text):
    write(path.parent, {path.name: text})
    path.chmod(0o755)
    return path


class Engine:
    """Writes build_env.sh and conda_build.sh, in a folder with an awkward name."""

    def __init__(self, folder, release):
        self.release = release
        self.work, self.prefix = folder / "wörk it's", folder / "prefix"
        self.prefix.mkdir()
        self.activation = [f"export PREFIX={self.prefix}", f'export PATH="{self.prefix}/bin:$PATH"']

    def script(self, text, interpreter=None, cwd=None):
        if interpreter:
            file = self.work / "conda_build_script"
            write(self.work, {file.name: text})
            if self.release >= 66:
                text = shlex.join([str(interpreter), str(file)]).replace("'\"'\"'", r"'\''") + "\n"
            elif Path(interpreter).name != "bash":
                text = f'{Path(interpreter).name} "{file}"'
        if self.release >= 69:
            text = "(\n" + (f"cd {cwd}\n" if cwd else "") + text.removesuffix("\n") + "\n)"
        head = ["set -e", f'source "{self.work}/build_env.sh"', "## End of preamble"]
        if self.release >= 68:
            head += ["# A remark.", "# Another.", "set -x"]
        whole = "\n".join([*head, "", text])
        write(self.work, {"build_env.sh": "\n".join(self.activation), "conda_build.sh": whole})
        return self.work / "conda_build.sh"


@pytest.fixture(params=RELEASES)
def engine(tmp_path, request):
    return Engine(tmp_path, request.param)


def shim_for(folder, platform, emulator, home):
    settings = {"platform": platform, "emulator": emulator, "home": home}
    lines = [f"megabuild_{name}={shlex.quote(str(value))}" for name, value in settings.items()]
    template = (ROOT / "templates" / "emulate_tests.sh").read_text()
    return program(folder / "shim" / "bash", "\n".join([f"#!{BASH}", *lines, template]))


def run_through(shim, script, **options):
    variables = {"PATH": f"{shim.parent}:{os.environ['PATH']}", "HOME": str(Path.home())}
    return run(shim, script, env=variables | {"LC_ALL": "C.UTF-8"}, **options).stdout


def batch_lines(engine, script):
    """What cmd would be given, less the checks of the exit status."""
    run_through(shim_for(engine.work.parent, "win-64", shutil.which("true"), "home"), script)
    lines = (engine.work / "megabuild_test.bat").read_text().splitlines()
    return [line for line in lines if not line.startswith("@")]


def test_cmd_gets_only_the_lines_of_the_test(engine):
    lines = ["cd tests", "", "(echo a)", "if exist x (", "  echo %PREFIX%", ")"]
    assert batch_lines(engine, engine.script("\n".join(lines))) == lines


def test_each_command_around_a_double_ampersand_is_checked(tmp_path):
    engine = Engine(tmp_path, 69)
    assert batch_lines(engine, engine.script('a "x && y"&&b')) == ['a "x && y"', "b"]
    assert batch_lines(engine, engine.script("a && b || c")) == []
    assert "@exit 1" in (engine.work / "megabuild_test.bat").read_text()


def test_a_python_test_takes_the_python_for_windows(engine):
    (line,) = batch_lines(engine, engine.script("import tiny", interpreter="/usr/bin/python"))
    assert line.replace("Z:", "") == f'python "{engine.work}/conda_build_script"'


def test_a_script_file_is_read_as_the_lines_of_the_test(engine):
    script = engine.script("echo a\r\necho b\r\n", interpreter="/usr/bin/bash")
    assert batch_lines(engine, script) == ["echo a", "echo b"]


def test_a_test_starts_in_its_own_folder(tmp_path):
    engine = Engine(tmp_path, 69)
    shim = shim_for(tmp_path, "win-64", program(tmp_path / "pwd", "#!/bin/sh\npwd\n"), "home")
    assert run_through(shim, engine.script("dir", cwd=engine.prefix)) == f"{engine.prefix}\n"
    assert "cd " not in (engine.work / "megabuild_test.bat").read_text()


@pytest.mark.slow
def test_a_failing_line_ends_a_test_under_wine(engine, tmp_path):
    home = windows.wine_variables()["WINEPREFIX"]
    shim = shim_for(tmp_path, "win-64", shutil.which("wine"), home)
    assert "got 42" in run_through(shim, engine.script("set /a n=6*7\necho got %n%"))
    assert "went" not in run_through(shim, engine.script("cmd /c exit 3\necho went"), status=1)


def test_the_programs_of_the_environment_start_under_the_emulator(engine, tmp_path):
    (engine.prefix / "bin").mkdir()
    shutil.copy(shutil.which("false"), engine.prefix / "bin" / "foreign")
    emulator = program(tmp_path / "qemu", '#!/bin/sh\necho "$2 ${4##*/} $6"\n')
    shim = shim_for(tmp_path, "linux-aarch64", emulator, "sysroot")
    assert run_through(shim, engine.script("foreign 1")) == "sysroot foreign 1\n"
    assert run_through(shim, engine.script("foreign 2", interpreter=shim)) == "sysroot foreign 2\n"


def test_the_compiler_is_wrapped_once_the_environment_is_active(engine, tmp_path):
    tools = tmp_path / "build_env"
    compiler = program(tools / "bin" / "cc", '#!/bin/sh\necho "compiled $1"\n')
    launcher = program(tmp_path / "launcher", '#!/bin/sh\necho launched\nexec "$@"\n')
    template = (ROOT / "templates" / "wrap_compilers.sh").read_text()
    write(tmp_path, {"hook.sh": f"megabuild_launcher={launcher}\n{template}"})
    engine.activation += [f"export BUILD_PREFIX={tools} CC={compiler}"]
    variables = {"PATH": os.environ["PATH"], "BASH_ENV": str(tmp_path / "hook.sh")}
    assert run(BASH, engine.script("$CC a.c"), env=variables).stdout == "launched\ncompiled a.c\n"


def test_the_activation_scripts_of_windows_packages_are_skipped(engine):
    write(engine.prefix, {"etc/conda/activate.d/a.sh": "exit 1\r\n"})
    engine.activation += [f". {engine.prefix}/etc/conda/activate.d/a.sh", "export KEPT=yes"]
    variables = {
        "PATH": os.environ["PATH"],
        "BASH_ENV": str(ROOT / "templates" / "skip_host_activation.sh"),
        "PREFIX": str(engine.prefix),
        "SRC_DIR": str(engine.work),
    }
    assert run(BASH, engine.script("echo $KEPT"), env=variables).stdout == "yes\n"

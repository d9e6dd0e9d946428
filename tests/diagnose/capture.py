"""Makes real tools fail, and saves what they print as captured/KIND.TOOL.log.

Usage: python tests/diagnose/capture.py [NAME...].
It needs Linux, and on PATH the tools that failures.yaml names.
"""

import http.server
import os
import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import yaml

HERE = Path(__file__).resolve().parent


class FailingServer(http.server.BaseHTTPRequestHandler):
    """Answers /STATUS/... with that status."""

    def do_GET(self) -> None:
        self.send_error(int(self.path.split("/")[1]))

    do_HEAD = do_GET

    def log_message(self, *_: object) -> None:
        pass


def without_this_machine(log: str, folder: str) -> str:
    for prefix in (Path(entry).parent for entry in os.environ["PATH"].split(os.pathsep)):
        if (prefix / "conda-meta").is_dir():
            log = log.replace(str(prefix), "/opt/tools").replace(
                os.path.relpath(prefix, folder), "/opt/tools"
            )
    log = re.sub(r"\banaconda\.org", "example.org", log)
    return (
        re.sub(r"(_placehold)+\w*", "", log)
        .replace(folder, "/build")
        .replace(str(Path.home()), "/home/user")
    )


def main() -> None:
    cases = yaml.safe_load((HERE / "failures.yaml").read_text())
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), FailingServer)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    variables = {
        "SERVER": f"http://127.0.0.1:{server.server_port}",
        "LC_ALL": "C.UTF-8",
        "no_proxy": "127.0.0.1",
    }
    for name in sys.argv[1:] or cases["cases"]:
        with tempfile.TemporaryDirectory() as folder:
            process = subprocess.run(
                ["bash", "-ec", cases["shared"] + cases["cases"][name]],
                cwd=folder,
                env={**os.environ, **variables},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        if (process.returncode == 0) != name.startswith("none."):
            print(f"{name}: ended with the unexpected status {process.returncode}")
        log = without_this_machine(process.stdout.decode(errors="replace"), folder)
        (HERE / "captured" / f"{name}.log").write_text(log)


if __name__ == "__main__":
    main()

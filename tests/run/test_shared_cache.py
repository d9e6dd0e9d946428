"""The compiler cache in a store that builders share."""

import contextlib
import os
import shutil
import socket
import subprocess
from http.server import BaseHTTPRequestHandler

import pytest
from ci_services import checker
from folders import contents, write
from projects import Project, wait_until
from servers import serving

PASSWORD = "only-the-server-knows"
FILES = 20
SPEC = f"""
name: many
version: "1"
source: {{path: source}}
build:
  languages: [c]
  before: [env]
  defines: {{HALF: {FILES // 2}, BETWEEN: "@script"}}
core:
  tests: [script: env]
"""
CMAKE = """
cmake_minimum_required(VERSION 3.28)
project(many C)
add_custom_command(OUTPUT between.h COMMAND sh "${BETWEEN}" COMMAND touch between.h DEPENDS early)
foreach(half early late)
  add_library(${half})
  foreach(number RANGE 1 ${HALF})
    file(WRITE "${CMAKE_BINARY_DIR}/${half}${number}.c"
         "int ${half}${number}(void) { return ${number}; }")
    target_sources(${half} PRIVATE "${CMAKE_BINARY_DIR}/${half}${number}.c")
  endforeach()
  install(TARGETS ${half})
endforeach()
target_sources(late PRIVATE between.h)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def listens(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.fixture
def redis(tmp_path):
    port = free_port()
    options = [
        "--bind",
        "127.0.0.1",
        "--port",
        str(port),
        "--requirepass",
        PASSWORD,
        "--save",
        "",
        "--dir",
        tmp_path,
    ]
    with subprocess.Popen([checker("redis-server"), *options], stdout=subprocess.DEVNULL) as server:
        server.address = f"redis://127.0.0.1:{port}"
        wait_until(lambda: listens(port))
        yield server
        server.kill()


class Builder(Project):
    """Half of its files compile before `between` runs, and half after."""

    def __init__(self, folder, between=""):
        super().__init__(folder)
        write(folder, {"between.sh": between})
        spec = SPEC.replace("@script", str(folder / "between.sh"))
        write(self.feedstock, {"megabuild.yaml": spec, "source/CMakeLists.txt": CMAKE})

    def build_afresh(self, *arguments, **variables):
        for folder in (self.output, self.folder / "b", self.folder / "cache"):
            shutil.rmtree(folder, ignore_errors=True)
        return self.build(
            *arguments, env={**os.environ, "SCCACHE_REDIS_PASSWORD": PASSWORD, **variables}
        )


def test_a_second_builder_gets_every_object_from_redis_and_the_password_is_nowhere(tmp_path, redis):
    builder = Builder(tmp_path)
    builder.change(ci={"cache": redis.address})
    assert builder.build_afresh()["core"]["cache_misses"] == FILES
    second = builder.build_afresh()
    assert (second["core"]["cache_hits"], second["core"]["cache_misses"]) == (FILES, 0)
    written = contents(builder.output) | contents(tmp_path / "b" / "mb-many" / "current")
    assert not [path for path, text in written.items() if PASSWORD.encode() in text]
    assert PASSWORD not in second.messages


@pytest.mark.parametrize("signal", ["KILL", pytest.param("STOP", marks=pytest.mark.slow)])
def test_a_store_that_is_lost_gives_way_to_the_local_folder(tmp_path, redis, signal):
    builder = Builder(tmp_path, f"kill -{signal} {redis.pid}")
    # A store that is only silent is given up after 8 seconds, which these compiles may not last.
    builder.change(core={"after": ["sleep 12" if signal == "STOP" else "true"]})
    report = builder.build_afresh(f"--cache={redis.address}")
    assert "cannot be reached" in report.messages
    assert report["core"]["compiles"] == FILES and len(builder.index()) == 1


@pytest.mark.slow
def test_a_store_that_is_down_only_gives_a_warning(tmp_path):
    builder = Builder(tmp_path)
    report = builder.build_afresh(f"--cache=redis://127.0.0.1:{free_port()}")
    assert "cannot be reached" in report.messages and report["core"]["cache_misses"] == FILES


@pytest.mark.slow
def test_the_user_s_own_configuration_is_passed_through(tmp_path, redis):
    builder = Builder(tmp_path)
    write(
        tmp_path,
        {"own.toml": f'[cache.redis]\nendpoint = "{redis.address}"\npassword = "{PASSWORD}"\n'},
    )
    builder.build_afresh(f"--cache={tmp_path / 'own.toml'}")
    assert (
        builder.build_afresh("--cache=own", SCCACHE_CONF=str(tmp_path / "own.toml"))["core"][
            "cache_hits"
        ]
        == FILES
    )


@pytest.mark.slow
@pytest.mark.parametrize("service", ["s3", "azure"])
def test_object_stores_get_the_objects_under_the_prefix(tmp_path, service):
    builder = Builder(tmp_path)
    with object_store() as (address, objects):
        keys = {
            "AWS_ACCESS_KEY_ID": "a",
            "AWS_SECRET_ACCESS_KEY": "b",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        keys["SCCACHE_AZURE_CONNECTION_STRING"] = (
            f"BlobEndpoint={address};AccountName=a;AccountKey=Yg=="
        )
        cache = f"--cache={service}://box/some/prefix" + (
            f"?endpoint={address}" if service == "s3" else ""
        )
        builder.build_afresh(cache, **keys)
        assert builder.build_afresh(cache, **keys)["core"]["cache_hits"] == FILES
    assert all(path.startswith("/box/some/prefix/") for path in objects)


@contextlib.contextmanager
def object_store():
    """As much of S3 and Azure Blob as sccache uses."""
    objects = {}

    class Handler(BaseHTTPRequestHandler):
        def answer(self, status, body=b""):
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def do_GET(self):
            self.answer(*((200, objects[self.path]) if self.path in objects else (404,)))

        def do_PUT(self):
            objects[self.path] = self.rfile.read(int(self.headers["Content-Length"]))
            self.answer(201)

    with serving(Handler) as address:
        yield address, objects

"""For Windows Python under Wine: hands cmake and ninja to the test, which runs Linux's.

Run as a script, this file is the go-between.
"""

import json
import os
import socket
import subprocess
import sys


class Popen(subprocess.Popen):
    def __init__(self, command, *arguments, **options):
        if not isinstance(command, str) and command[0] in ("cmake", "ninja"):
            command = [sys.executable, "-S", __file__, *command]
        super().__init__(command, *arguments, **options)


if __name__ == "__main__":
    variables = {
        name: os.environ[name] for name in ("DESTDIR", "NINJA_STATUS") if name in os.environ
    }
    with (
        socket.create_connection(("127.0.0.1", int(os.environ["TEST_PORT"]))) as test,
        test.makefile("rwb") as stream,
    ):
        stream.write(json.dumps([sys.argv[1:], variables]).encode() + b"\n")
        stream.flush()
        status, output = json.load(stream)
    sys.stdout.write(output)
    sys.exit(status)

subprocess.Popen = Popen

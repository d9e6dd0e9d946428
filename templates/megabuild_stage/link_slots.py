"""Runs a link once it holds several of the jobserver's slots, so that it has their memory."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import BinaryIO

PATIENCE_SECONDS = 0.5

if sys.platform == "win32":
    import ctypes
    import msvcrt

    class Slots:
        def __init__(self, address: str) -> None:
            wait_and_release = 0x100002
            self.system = ctypes.WinDLL("kernel32")
            self.system.OpenSemaphoreW.restype = ctypes.c_void_p
            self.semaphore = ctypes.c_void_p(
                self.system.OpenSemaphoreW(wait_and_release, False, address)
            )
            if not self.semaphore:
                raise ctypes.WinError()

        def take(self) -> int:
            return int(
                self.system.WaitForSingleObject(self.semaphore, int(PATIENCE_SECONDS * 1000)) == 0
            )

        def put(self, count: int) -> None:
            self.system.ReleaseSemaphore(self.semaphore, count, None)

    def lock(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl
    import select

    class Slots:
        def __init__(self, address: str) -> None:
            self.pipe = os.open(address.removeprefix("fifo:"), os.O_RDWR | os.O_NONBLOCK)

        def take(self) -> int:
            select.select([self.pipe], [], [], PATIENCE_SECONDS)
            try:
                return len(os.read(self.pipe, 1))
            except BlockingIOError:
                return 0

        def put(self, count: int) -> None:
            os.write(self.pipe, b"+" * count)

    def lock(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def gather(slots: Slots, wanted: Path) -> int:
    """Take the wanted number of slots, and return it.

    Only one link gathers at a time, and the others lend it their slots, so none waits for ever.
    """
    held = 1
    with wanted.with_suffix(".lock").open("ab") as turn:
        while True:
            try:
                lock(turn)
                break
            except (BlockingIOError, PermissionError):
                slots.put(held)
                held = 0
                time.sleep(0.05)
        # megabuild lowers the number when it holds slots back.
        while held < int(wanted.read_text()):
            held += slots.take()
    return held


def main() -> int:
    wanted = Path(os.environ.get("MEGABUILD_LINK_SLOTS", ""))
    address = os.environ.get("MAKEFLAGS", "").partition("--jobserver-auth=")[2]
    if not address or not wanted.is_file() or int(wanted.read_text()) == 1:
        status = subprocess.call(sys.argv[1:])
    else:
        slots = Slots(address)
        held = gather(slots, wanted)
        try:
            status = subprocess.call(sys.argv[1:])
        finally:
            slots.put(held - 1)
    # As a shell reports a signal.
    return 128 - status if status < 0 else status


if __name__ == "__main__":
    sys.exit(main())

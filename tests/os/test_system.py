"""The same promises of src/os, on this machine and under Wine."""

import os
import socket

import pytest
from folders import write


def finished(process, status=0):
    output = process.communicate(timeout=300)[0]
    assert process.returncode == status, output
    return output


def test_arguments_variables_streams_and_status_pass_unchanged(probe):
    words = [
        "plain",
        "",
        "two words",
        'a "quote"',
        "ends in \\",
        '\\"',
        "é日本",
        "%PATH% & ^ $HOME",
    ]
    *echoed, errors = finished(probe("capture", "echo", *words), status=7).split("\0")
    assert echoed == words
    assert errors == "é 日" + "." * 200_000


def test_a_tree_counts_and_ends_its_grandchildren(probe, tmp_path):
    locked_before, memory, locked_after = finished(probe("tree", tmp_path / "löck")).split()
    assert (locked_before, locked_after) == ("1", "0")
    assert 100e6 < int(memory) < 300e6


def test_a_tree_does_not_outlive_a_killed_megabuild(probe, tmp_path):
    with probe("tree-and-wait", tmp_path / "lock") as owner:
        assert owner.stdout.readline().startswith("1 ")
        owner.kill()
    finished(probe("lock", tmp_path / "lock"))


def test_removal_gets_past_open_and_read_only_files_and_long_paths(probe, tmp_path):
    folder = tmp_path / "földer"
    write(folder, {"open.txt": "1", "kept/read-only.txt": "2", "/".join(["deep" * 20] * 5): "3"})
    (folder / "kept/read-only.txt").chmod(0o444)
    (folder / "kept").chmod(0o555)
    finished(probe("remove", folder, folder / "open.txt"))
    assert not folder.exists()


def test_removal_follows_no_link(probe, system, tmp_path):
    """Wine shows a link to a folder as a junction, but cannot remove one, so tries run out."""
    write(tmp_path, {"precious/file": "1", "folder/file": "2"})
    (tmp_path / "folder/link").symlink_to(tmp_path / "precious")
    message = finished(
        probe("remove", tmp_path / "folder", tmp_path / "folder/file"), status=int(system == "wine")
    )
    assert (tmp_path / "precious/file").exists()
    assert not (tmp_path / "folder/file").exists()
    assert ("cannot remove" in message) == (tmp_path / "folder").exists() == (system == "wine")


def test_hard_links_are_not_a_folders_own_size(probe, tmp_path):
    write(tmp_path, {"folder/in/own": "x" * 1_000_000, "cached": "x" * 3_000_000})
    os.link(tmp_path / "cached", tmp_path / "folder/linked")
    sizes = [int(size) for size in finished(probe("size", tmp_path / "folder")).split()]
    assert sizes == pytest.approx([1e6, 3e6], rel=0.1)


def test_a_servers_address_is_free_until_it_listens(probe, system, tmp_path_factory):
    waiting = probe("address", tmp_path_factory.mktemp("s") / "s")
    is_taken, address = waiting.stdout.readline().split()
    assert is_taken == "0"
    with socket.socket(socket.AF_INET if system == "wine" else socket.AF_UNIX) as server:
        server.bind(("127.0.0.1", int(address)) if system == "wine" else address)
        server.listen()
        finished(waiting)

"""Runs conda-smithy's linter on many feedstocks, in conda-smithy's own Python and offline.

Usage: smithy_linter.py PYTHON_MIN FEEDSTOCK...
Prints what it says of each as JSON. From 2026.8 on, each message starts with its identifier.
"""

import json
import socket
import sys


def refuse(*arguments, **options):
    raise AssertionError("the linter must stay offline")


def answer_its_questions(python_min):
    from conda_smithy import lint_recipe
    from conda_smithy.linter import hints

    lint_recipe._maintainer_exists = lint_recipe._team_exists = lambda name: True
    for name in dir(lint_recipe):
        if name.startswith("load_linter_toml"):
            setattr(lint_recipe, name, lambda: {"hints": {}})
    hints.get_global_pinning_python_min = lambda: python_min
    if hasattr(lint_recipe, "msg"):
        from conda_smithy.linter.messages.base import LinterMessage

        plain = LinterMessage.as_string
        LinterMessage.as_string = lambda self: f"{self.identifier} {plain(self)}"
    return lint_recipe


def messages_of(linter, feedstock):
    try:
        # Given the recipe's folder alone, it leaves a mistake in conda-forge.yml to the linter.
        lints, hints = linter.main(f"{feedstock}/recipe", conda_forge=True, return_hints=True)
    except AssertionError:
        raise
    except Exception as error:
        return [f"crash {type(error).__name__}: {error}"]
    return [str(message) for message in lints + hints]


if __name__ == "__main__":
    socket.getaddrinfo = socket.socket.connect = refuse
    linter = answer_its_questions(sys.argv[1])
    print(json.dumps({folder: messages_of(linter, folder) for folder in sys.argv[2:]}))

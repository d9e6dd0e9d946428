"""Feedstocks whose builds need no compiler and no conda-forge, and so take a second."""

import base64
import textwrap
from functools import partial
from http.server import SimpleHTTPRequestHandler

from folders import write
from packages import members
from projects import Project, add_package, new_repository, run
from servers import serving

TOKEN, PASSWORD = "made-up-token-0123456789", "made-up-password-9876"


class Plain(Project):
    """A hand-written recipe.yaml, whose only channel is a folder."""

    def __init__(self, folder, recipe, files=None):
        super().__init__(folder)
        self.base = folder / "base"
        add_package(self.base, "offset", "1", {"share/offset": "1"})
        self.pinning = folder / "pinning.yaml"
        self.pinning.write_text(f"channel_sources:\n- {self.base}\n")
        own = {
            "conda-forge.yml": "conda_build_tool: rattler-build\n",
            "recipe/recipe.yaml": textwrap.dedent(recipe),
        }
        write(self.feedstock, own | (files or {}))

    def command(self, *arguments):
        """A later flag replaces the usual one of its name."""
        names = {argument.partition("=")[0] for argument in arguments} - {"--channel"}
        usual = super().command(f"--exclusive-config-file={self.pinning}")
        return [word for word in usual if str(word).partition("=")[0] not in names] + [*arguments]

    def file(self, path, channel=None):
        """The text of a file in the channel's packages."""
        packages = (channel or self.output).glob("*/*.conda")
        [text] = {
            files[path] for files in map(partial(members, part="pkg"), packages) if path in files
        }
        return text.decode().strip()


def commit(folder, files):
    """Commit these files, in a repository that is made if need be. Gives its git command."""
    write(folder, files)
    git = ("git", "-C", folder)
    if not (folder / ".git").exists():
        new_repository(folder)
        run(*git, "symbolic-ref", "HEAD", "refs/heads/main")
    run(*git, "add", "--all")
    run(*git, "commit", "--allow-empty", "--message=next")
    return git


def guarded(folder):
    """Serve a folder only to those who give both the token and the password."""
    login = "Basic " + base64.b64encode(f"me:{PASSWORD}".encode()).decode()

    class Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            if self.headers["Authorization"] != login or not self.path.startswith(f"/t/{TOKEN}/"):
                return self.send_error(401)
            self.path = self.path.removeprefix(f"/t/{TOKEN}")
            return super().send_head()

        def log_message(self, *_):
            pass

    return serving(partial(Handler, directory=folder))


def with_secrets(address, channel):
    return f"{address.replace('//', f'//me:{PASSWORD}@')}/t/{TOKEN}/{channel}"

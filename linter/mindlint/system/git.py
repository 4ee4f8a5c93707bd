"""Running git in a repository that is not trusted.

No command here reads the working tree's content, which would run the repository's filters, and none may fetch.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import IO, TYPE_CHECKING, NamedTuple

from mindlint import limits

if TYPE_CHECKING:
    import subprocess

SAFE_DIFF = ("--no-textconv", "--no-ext-diff", "--no-color", "--relative", "--ignore-submodules=dirty", "-z")
SAFE_LOG = ("log", "--no-show-signature", "--no-notes", "--root", *SAFE_DIFF)
_OPTIONS = ("--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "log.follow=false")
_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
_END_MARK = "/end"  # diff-tree echoes a line that is no commit, and no path starts with a slash
# A git hook sets these for the repository being committed, which need not be the one being checked.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")


class GitError(Exception):
    pass


class Repository(NamedTuple):
    git_dir: str
    prefix: str  # the root's path within the repository
    head: str | None
    shallow: bool


def decoded(name: bytes) -> str:
    return name.decode("utf-8", "surrogateescape")


class Git:
    def __init__(self, root: str) -> None:
        self.root = root
        self._readers: dict[tuple[int, tuple[str, ...]], subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()

    def _start(self, *arguments: str, converses: bool = False) -> "subprocess.Popen[bytes]":
        from subprocess import DEVNULL, PIPE, Popen  # a `mind-check` seldom needs it

        stdin, stderr = (PIPE, DEVNULL) if converses else (DEVNULL, PIPE)
        os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112 - or Windows runs a git.exe in the repository
        environment = {key: value for key, value in os.environ.items() if key not in _INHERITED} | _ENVIRONMENT
        command = ["git", "-C", self.root, *_OPTIONS, *arguments]
        try:
            return Popen(command, stdin=stdin, stdout=PIPE, stderr=stderr, env=environment)
        except FileNotFoundError:
            raise GitError("git is not installed") from None
        except (OSError, ValueError) as error:
            raise GitError(f"git could not be started: {error}") from None

    def run(self, *arguments: str, accept: tuple[int, ...] = (0,)) -> bytes:
        from subprocess import TimeoutExpired

        with self._start(*arguments) as process:
            try:
                output, complaint = process.communicate(timeout=limits.GIT_SECONDS)
            except TimeoutExpired:
                raise GitError(f"git {arguments[0]} took more than {limits.GIT_SECONDS} seconds") from None
            finally:
                process.kill()
        if process.returncode not in accept:
            cause = decoded(complaint).strip().partition("\n")[0].removeprefix("fatal: ")
            if cause.startswith("not a git repository (or any"):
                raise GitError("this is not a git repository")
            raise GitError(f"git {arguments[0]} failed: {cause or f'exit {process.returncode}'}")
        return output

    def names(self, *arguments: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return decoded(self.run(*arguments)).split("\0")[:-1]

    @cached_property
    def _repository(self) -> Repository | GitError:
        try:
            questions = ("--absolute-git-dir", "--show-prefix", "--is-shallow-repository", "--verify", "-q", "HEAD")
            lines = decoded(self.run("rev-parse", *questions, accept=(0, 1))).split("\n")
            if len(lines) < 4:
                raise GitError("git rev-parse failed")
            if lines[1] and not self.run("ls-files", "-z", "-co", "--directory", "--exclude-standard"):
                raise GitError("git ignores this folder")
        except GitError as error:
            return error
        return Repository(lines[0], lines[1], lines[3] or None, lines[2] == "true")

    def repository(self) -> Repository:
        if isinstance(self._repository, GitError):
            raise GitError(str(self._repository))
        return self._repository

    def is_partial(self) -> bool:
        keys = r"^(remote\..*\.promisor|extensions\.partialclone)$"
        settings = self.run("config", "--get-regexp", keys, accept=(0, 1)).splitlines()
        return any(not setting.endswith(b" false") for setting in settings)

    def object_id(self, name: str) -> str | None:
        """`name` is an id, or what `at` gives."""
        header, _ = self._ask("--batch-check", name)
        return header[0] if header else None

    def blob(self, name: str) -> bytes | None:
        """None also for one that is too large."""
        header, content = self._ask("--batch", name)
        return content if header and header[1] == "blob" else None

    def at(self, commit: str, path: str) -> str:
        return f"{commit}:{self.repository().prefix}{path}"

    def _ask(self, mode: str, name: str) -> tuple[list[str] | None, bytes]:
        if any(character in name for character in "\n\r\0"):
            return None, b""
        with self._asked(name, "cat-file", mode) as answer:
            header = decoded(answer.readline()).split()
            if not header:
                raise GitError("git cat-file failed")
            if not header[-1].isdecimal():
                return None, b""
            if mode == "--batch-check":
                return header, b""
            if int(header[2]) > limits.FILE_BYTES:
                answer.close()  # cheaper than reading past it
                return None, b""
            return header, answer.read(int(header[2]) + 1)[:-1]

    def renames(self, commit: str | None) -> dict[str, str]:
        """Old path to new: in a commit, given by its full id, or else in the index."""
        options = (*SAFE_DIFF, "-M", "-l5000", "--no-rename-empty", "--diff-filter=R", "--name-status")
        if commit is None:
            fields = self.names("diff-index", "--cached", *options, "HEAD")
        else:
            output = b""
            with self._asked(
                f"{commit}\n{_END_MARK}", "diff-tree", "--stdin", "-r", "--no-commit-id", *options
            ) as answer:
                while not output.endswith(f"{_END_MARK}\n".encode()):
                    if not (line := answer.readline()):
                        raise GitError("git diff-tree failed")
                    output += line
            fields = decoded(output).split("\0")[:-1]
        return dict(zip(fields[1::3], fields[2::3], strict=True))

    @contextmanager
    def _asked(self, question: str, *command: str) -> Iterator[IO[bytes]]:
        """One process of each kind serves all questions, and is replaced once it has failed."""
        with self._lock:
            key = (os.getpid(), command)  # a forked worker must not share its parent's pipes
            reader = self._readers.pop(key, None) or self._start(*command, converses=True)
            assert reader.stdin
            assert reader.stdout
            try:
                with suppress(OSError):  # then there is no answer either
                    reader.stdin.write(question.encode("utf-8", "surrogateescape") + b"\n")
                    reader.stdin.flush()
                yield reader.stdout
                if not reader.stdout.closed:
                    self._readers[key] = reader
            finally:
                if key not in self._readers:
                    _end(reader)

    def close(self) -> None:
        with self._lock:
            for (owner, _), reader in self._readers.items():
                if owner == os.getpid():
                    _end(reader)
            self._readers.clear()


def _end(reader: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), reader:
        reader.kill()

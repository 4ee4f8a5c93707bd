"""What one run leaves for the next: each file's facts by its content, and git's answers by the commit.

Facts are rows of integers, so they cannot hold a secret. Keys are digests, and an answer that holds a secret is
not stored. A cache that is missing, damaged or unwritable is an empty one.
"""

import json
import os
import sys
from contextlib import suppress
from typing import Any, NamedTuple

import mindlint
from mindlint.text.source import utf8

Facts = dict[str, list[Any]]


def digest(data: bytes | str) -> str:
    import hashlib  # loads OpenSSL, which the session commands have no use for

    return hashlib.blake2b(utf8(data) if isinstance(data, str) else data, digest_size=12).hexdigest()


def _build_stamp() -> str:
    """Installs from git share a version number, so the files that compute facts and answers stand for the build."""
    package = os.path.dirname(mindlint.__file__)
    stamps = [mindlint.__version__, sys.version]
    for folder in ("data", "db", "markdown", "references", "scope", "secrets", "syntax", "system", "text"):
        with os.scandir(os.path.join(package, folder)) as entries:
            stamps += sorted(f"{e.name} {e.stat().st_size} {e.stat().st_mtime_ns}" for e in entries if e.is_file())
    return digest("\n".join(stamps))


def _folder() -> str:
    if chosen := os.environ.get("MINDLINT_CACHE_DIR"):
        return chosen
    import platformdirs

    return platformdirs.user_cache_dir("mindlint", appauthor=False)


class Learned(NamedTuple):
    """What a worker process hands back."""

    files: dict[str, tuple[str, Facts]]
    answers: dict[str, Any]


class Cache:
    """Unless `load` gives it a file, it keeps only git's answers, in memory."""

    def __init__(self) -> None:
        self._path: str | None = None
        self._files: dict[str, tuple[str, Facts]] = {}
        self._commit = ""
        self._answers: dict[str, Any] = {}
        self._loaded_facts: dict[str, tuple[str, int]] = {}
        self._loaded_answers: set[str] = set()

    @classmethod
    def load(cls, root: str) -> "Cache":
        cache = cls()
        with suppress(OSError, ValueError):
            cache._path = os.path.join(_folder(), digest(root))
            with open(cache._path, "rb") as file:
                seal, _, body = file.read().partition(b"\n")
            if seal.decode() == _build_stamp() + digest(body):
                cache._files, cache._commit, cache._answers = json.loads(body)
                cache._loaded_facts = {key: (content, len(facts)) for key, (content, facts) in cache._files.items()}
                cache._loaded_answers = set(cache._answers)
        return cache

    def facts(self, path: str, data: bytes) -> Facts:
        """The facts known for this content, to be added to. One content is kept for each path."""
        if self._path is None:
            return {}
        key, content = digest(path), digest(data)
        entry = self._files.get(key)
        if entry is None or entry[0] != content:
            entry = self._files[key] = (content, {})
        return entry[1]

    def has_seen(self, path: str) -> bool:
        return bool(self._files) and digest(path) in self._files

    def answers(self, commit: str) -> dict[str, Any]:
        """Git's answers at this commit, to be added to. Those for another commit are dropped."""
        if commit != self._commit:
            self._commit, self._answers, self._loaded_answers = commit, {}, set()
        return self._answers

    def learned(self) -> Learned:
        files = {
            key: (content, facts)
            for key, (content, facts) in self._files.items()
            if facts and self._loaded_facts.get(key) != (content, len(facts))
        }
        return Learned(files, {key: value for key, value in self._answers.items() if key not in self._loaded_answers})

    def absorb(self, learned: Learned) -> None:
        for key, (content, facts) in learned.files.items():
            known = self._files.get(key)
            self._files[key] = (content, (known[1] if known and known[0] == content else {}) | facts)
        self._answers.update(learned.answers)

    def save(self) -> None:
        if self._path is None or not any(learned := self.learned()):
            return
        from mindlint.secrets.scanner import find_secrets
        from mindlint.system.writing import replace_file

        unfit = {key for key, value in learned.answers.items() if find_secrets(json.dumps(value, indent=0))}
        answers = {key: value for key, value in self._answers.items() if key not in unfit}
        body = json.dumps([self._files, self._commit, answers], separators=(",", ":")).encode()
        with suppress(OSError):
            os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
            replace_file(self._path, f"{_build_stamp()}{digest(body)}\n".encode() + body, durable=False)

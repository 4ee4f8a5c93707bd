"""One pass over the log, for every deletion and every version of every markdown file.

This replaces a `blame` and a `log -S` for each file, at the cost of one `log --name-only`.
"""

import re
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from mindlint import limits
from mindlint.system.git import SAFE_LOG, Git, decoded
from mindlint.text.words import nfc

_COMMIT = rb"\x01([0-9a-f]{40,64})\0"
_DELETION = rb" D\0([^\0]+)\0"
_MARKDOWN_END = rb"\.(?:mdc?|markdown|MD)\0"


class FileChange(NamedTuple):
    commit: str
    old_blob: str | None
    new_blob: str | None
    age: int  # the commit's place in the log, from 0 for the newest


class Log:
    def __init__(self, git: Git, *paths: str) -> None:
        options = ("--raw", "--no-abbrev", "--no-renames", "--format=%x01%H", f"--max-count={limits.GIT_COMMITS}")
        data = git.run(*SAFE_LOG, *options, "HEAD", "--", *paths)
        commits = [(match.start(), match[1].decode()) for match in re.finditer(_COMMIT, data)]
        starts = [start for start, _ in commits]

        # Only a commit that adds a file can have renamed one.
        self.adding = {
            commit[:12]: commit
            for (start, commit), (end, _) in pairwise([*commits, (len(data), "")])
            if data.find(b" A\0", start, end) >= 0
        }
        self.deleted: dict[str, str] = {}  # each path's newest deletion; the newest come first
        for match in re.finditer(_DELETION, data):
            self.deleted.setdefault(nfc(decoded(match[1])), commits[bisect_right(starts, match.start()) - 1][1])

        self.changes: dict[str, list[FileChange]] = {}  # of markdown files; the newest come first
        self.deleting_markdown: set[str] = set()  # only these commits can have renamed one
        for match in re.finditer(_MARKDOWN_END, data):
            separator = data.rfind(b"\0", 0, match.start())
            fields = data[data.rfind(b":", 0, separator) : separator].decode().split()
            old, new = (blob if blob.strip("0") else None for blob in fields[2:4])
            age = bisect_right(starts, separator) - 1
            path = nfc(decoded(data[separator + 1 : match.end() - 1]))
            self.changes.setdefault(path, []).append(FileChange(commits[age][1], old, new, age))
            if not new:
                self.deleting_markdown.add(commits[age][1])

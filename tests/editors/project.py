"""The project that each editor opens."""

import subprocess
from pathlib import Path

from tests.editors.programs import MINDLINT
from tests.support.repo import Repo

# Bytes, UTF-16 units and code points each give another column after this, and another length for the link.
GREETING = "Tiếng Việt, 中文 🎉"
BROKEN_LINK = "[cài đặt 安装 🚀](docs/guide.md#instal)"
MENDED_LINK = "[cài đặt 安装 🚀](docs/guide.md#install)"

# Wrong letter case has a safe fix. A misspelt anchor has only an unsafe one, which fix-all must leave alone.
BEFORE_FIX_ALL = f"[one](docs/Guide.md) {GREETING} [two](docs/GUIDE.md) {BROKEN_LINK}\n"
AFTER_FIX_ALL = f"[one](docs/guide.md) {GREETING} [two](docs/guide.md) {BROKEN_LINK}\n"

MIND = ".claude/sessions/session-1/_mind-s-1.md"

# Files that an editor doesn't take for plain markdown: the path, a faulty text, and the rule that it breaks.
OTHER_KINDS = [
    (".claude/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ships.\n---\n\n[a](gone.md)\n", "ref/link"),
    (".cursor/rules/style.mdc", "---\nalwaysApply: true\n---\n\n[a](gone.md)\n", "ref/link"),
    (".cursorrules", "a\N{ZERO WIDTH SPACE}b\n", "text/invisible"),
    (".codex/config.toml", "[broken\n", "agent/config"),
    ("scripts/setup.ps1", "Write-Host 'Việt'\n", "text/non-ascii"),
    (
        ".claude/settings.json",
        '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh .claude/hooks/gone.sh"}]}]}}\n',
        "ref/hook",
    ),
]


def notes(link: str) -> str:
    """The link is on line 3, and the citation on line 5."""
    return f"# Notes\n\n{GREETING} {link} xong.\n\n{GREETING} `src/cache.py:4`\n"


class Project:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.write("CLAUDE.md", notes(BROKEN_LINK))
        self.write("docs/guide.md", "# Guide\n\n## Install\n")
        self.write("src/cache.py", "SIZE = 8\n\n\ndef evict():\n    pass\n")
        self._run("git", "init", "--quiet")

    def mend(self) -> None:
        """Leaves no finding, for a test that counts all of the project's."""
        self.write("CLAUDE.md", notes(MENDED_LINK))

    def write(self, name: str, text: str) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def read(self, name: str) -> str:
        return (self.root / name).read_text(encoding="utf-8")

    def commit(self) -> None:
        Repo(self.root).commit()

    def forget_history(self) -> None:
        """Changes `HEAD`, and no file of the working tree."""
        self._run("git", "symbolic-ref", "HEAD", "refs/heads/new")

    def start_session(self) -> None:
        """Leaves one block and one pause: the count fits, but won't after another pause."""
        self._run(MINDLINT, "init", "--session")
        self._run(MINDLINT, "mind-new", "--session", "1")
        self.pause(1)

    def pause(self, number: int) -> None:
        self.write(f".claude/sessions/session-1/_pause-{number}.md", "ts: 2026-07-26T10:00\n")

    def _run(self, *command: str | Path) -> None:
        subprocess.run(command, cwd=self.root, check=True, capture_output=True)

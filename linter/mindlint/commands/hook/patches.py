"""The patches of the `apply_patch` tool, which Codex, Copilot and OpenCode share."""

import re
from collections.abc import Iterator

from mindlint.commands.hook.writes import Hunk, Step, Whole, Write

_FILE = r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)\n?"


def writes_in(patch: str) -> Iterator[Write]:
    """A write for each file that the patch adds or updates."""
    _, *parts = re.split(_FILE, patch.replace("\r\n", "\n").partition("\n*** End Patch")[0] + "\n")
    for action, name, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        path, lines = name.strip(), body.split("\n")[:-1]
        if action == "Add":
            yield Write(path, [Whole("".join(f"{line[1:]}\n" for line in lines if line.startswith("+")))])
        elif action == "Update" and body.startswith("*** Move to: "):
            yield Write(lines[0].partition(": ")[2].strip(), _hunks(lines[1:]), moved_from=path)
        elif action == "Update":
            yield Write(path, _hunks(lines))


def _hunks(lines: list[str]) -> list[Step]:
    hunks: list[Step] = []
    anchors: list[str] = []
    body: list[str] = []
    for line in [*lines, "@@"]:
        if not line.startswith(("@@", "***")):
            body.append(line)
            continue
        if any(body):
            old, new = _side(body, without="+"), _side(body, without="-")
            hunks.append(Hunk(anchors, old, new, at_end=line.startswith("*** End of File")))
            anchors = []
        body = []
        if line.startswith("@@") and (anchor := line[2:].strip()):
            anchors.append(anchor)
    return hunks


def _side(body: list[str], *, without: str) -> str:
    return "".join(f"{line[1:]}\n" for line in body if not line.startswith(without))

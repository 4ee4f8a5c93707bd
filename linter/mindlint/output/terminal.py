"""Writing to a terminal or a pipe. File text stays text: nothing in it can move the cursor or start a line."""

import io
import os
import re
import sys

_UNSAFE = (
    r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff\U000e0000-\U000e01ef]"
)
_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "good": "1;32", "bold": "1", "faint": "2"}


def escaped(text: str) -> str:
    if "##[" in text or text.lstrip().startswith("::"):  # a CI runner takes these as commands
        text = re.sub(r"(?<=##)\[|^(\s*):(?=:)", lambda match: f"{match[1] or ''}\\x{ord(match[0][-1]):02x}", text)
    return without_controls(text)


def without_controls(text: str) -> str:
    return text if text.isprintable() else re.sub(_UNSAFE, lambda match: ascii(match.group())[1:-1], text)


def prepare_streams() -> None:
    """A pipe gets UTF-8, unless the user chose otherwise. What an encoding lacks is escaped."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_encoding = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=stream.encoding if keeps_encoding else "utf-8", errors="backslashreplace")


class Palette:
    def __init__(self, *, enabled: bool = True) -> None:
        # The old Windows console shows colour codes as text. Its successors name themselves.
        capable = os.name != "nt" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM", "TERM"))
        on_terminal = sys.stdout.isatty() and capable and os.environ.get("TERM") != "dumb"
        self.enabled = enabled and not os.environ.get("NO_COLOR") and on_terminal

    def __call__(self, style: str, text: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.enabled else text

"""Paths that a file mentions in code spans and shell commands."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.markdown.path_text import has_extension, is_elsewhere, without_suffix
from mindlint.syntax.tree import Block
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_SHELLS = {"bash", "sh", "shell", "zsh", "fish", "console", "shell-session", "powershell", "pwsh", "ps1", "bat", "cmd"}
_NOT_A_PATH = lazy(r"""^[/\\@#-]|[\s"'=|;,?!&]|\(\)|^[./\\]*$|\.$""")
_LINE_NUMBER = lazy(r"(?::|#L)[0-9]")
_WORD = lazy(r"""#[^\n]*|>>?[ \t]*[^\s;|&]+|[^\s"'`;|&(),=]+""")
# What these commands name is about to be made or unmade, so its absence proves nothing.
_MAKES_OR_REMOVES = lazy(r"(?:^|[\s;|&(])(?:rm|rmdir|del|mkdir|touch|tee|mv|cp|ln|clone|New-Item|Remove-Item)\s")


class Mention(NamedTuple):
    start: int
    end: int
    in_shell: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


def looks_like_path(text: str) -> bool:
    shaped = "/" in text or "\\" in text or has_extension(text)
    return shaped and not _NOT_A_PATH.search(text) and not is_elsewhere(text)


@fact(Mention)
def path_mentions(file: File) -> Iterator[Mention]:
    """Not a link's label, which the link itself answers for, and not a citation."""
    text, document = file.text, file.document
    link_end = 0
    for inline in document.inlines:
        if inline.kind != "code":
            link_end = max(link_end, inline.end)
        elif inline.start >= link_end:
            written = text[inline.inner_start : inline.inner_end]
            if "." in written or "/" in written or "\\" in written:
                path = without_suffix(written) if ":" in written or "#" in written else written
                if looks_like_path(path) and not _LINE_NUMBER.match(written, len(path)):
                    yield Mention(inline.inner_start, inline.inner_start + len(path), False)
    for block in document.blocks:
        if block.kind == "fence" and block.info.partition(" ")[0].lower() in _SHELLS:
            yield from _arguments(block)


def _arguments(fence: Block) -> Iterator[Mention]:
    start = fence.base
    for line in fence.text.split("\n"):
        if ("/" in line or "." in line) and not _MAKES_OR_REMOVES.search(line):
            for word in _WORD.finditer(line):
                if looks_like_path(path := without_suffix(word.group())):
                    yield Mention(start + word.start(), start + word.start() + len(path), True)
        start += len(line) + 1

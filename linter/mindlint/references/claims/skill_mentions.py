"""The words of a markdown file that may name a skill, a command or an agent."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_WORD = r"[a-z][a-z0-9_]*+(?:-[a-z0-9_]++)*+"
_SLASHED = lazy(
    rf"/(?<![^\s`*\"'(|\[\u2e80-\uffef]/)(?<!\]\(/)(?<!\*\*\*/)(?:(?P<plugin>{_WORD}):(?P<inner>{_WORD}(?:[:/]{_WORD})*+)|(?P<name>{_WORD}))"
    r"(?![A-Za-z0-9_/-]|[.:]?[{<$]|[.:][A-Za-z0-9\[]|:?\*(?!\*))"
)
_QUOTED = lazy(
    rf"(?:[`\"']|\*\*)[@$]?(?:(?P<plugin>{_WORD}):(?P<inner>{_WORD})(?=[`\"'*])|(?<![\"'])(?P<name>{_WORD})(?=`|\*\*))"
)
_BEFORE_A_PATH = lazy(r"(?:GET|POST|PUT|PATCH|DELETE|cd|ls)[ `|]++$")


class SkillMention(NamedTuple):
    start: int  # of the plugin's name, or else of the name
    name_start: int
    end: int
    has_slash: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def name_span(self) -> Span:
        return Span(self.name_start, self.end)

    def plugin(self, text: str) -> str:
        """Empty if none is named."""
        return text[self.start : self.name_start].removesuffix(":")


@fact(SkillMention)
def skill_mentions(file: File) -> Iterator[SkillMention]:
    """`/x` and `/plugin:x` anywhere, `plugin:x` in quotes, and a hyphenated name that fills a code span or is bold."""
    text, document = file.text, file.document
    for pattern in (_SLASHED, _QUOTED):
        for match in pattern.finditer(text, document.body_start):
            if match["plugin"]:
                yield SkillMention(match.start("plugin"), *match.span("inner"), pattern is _SLASHED)
            elif pattern is _SLASHED:
                if not _BEFORE_A_PATH.search(text, max(match.start() - 12, 0), match.start()):
                    yield SkillMention(match.start("name"), *match.span("name"), True)
            elif "-" in match["name"]:
                yield SkillMention(match.start("name"), *match.span("name"), False)

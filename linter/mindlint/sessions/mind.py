"""The shape of a mind file: its rules, its blocks and their sections."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from mindlint.config.vocabulary import Vocabulary, language_of
from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.markdown.items import Item, blocks_in, items_in
from mindlint.syntax.document import Document
from mindlint.syntax.tree import Block
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import DASHES, nfc, plural

LETTERS = "ABCDE"
NUMBER_TO_FILL = "<k>"
_MARKER = lazy(r"^[ \t]*(<!--[ \t]*MIND-(RULES-START|RULES-END|TOP)[ \t]*-->)[ \t]*$", re.MULTILINE)
_BLOCK_TITLE = lazy(rf"[*_]*MIND[{DASHES}](?:([0-9]{{1,9}})(?![0-9A-Za-z])|<k>)")
_HIDDEN_TITLE = lazy(r"(?m)^## (MIND-([0-9]{1,9}))\b")
_LAST_SECTION = lazy(r"(?m)^(?:###+ |\*\*)\W?E\b")
_LETTER = r"[(\[\uff08\u3010]?([A-E])(?![^\W_]|[\u0300-\u036f]|[-'/&][^\W_]|\.[A-Za-z]\.)"
_SECTION_TITLE = lazy(rf"[*_]*{_LETTER}")
_BOLD_SECTION = lazy(rf"^ {{0,3}}(\*\*|__){_LETTER}[^\n]*?\1", re.MULTILINE)


class Section(NamedTuple):
    letter: str
    title: Span
    body: Span


class MindBlock(NamedTuple):
    number: int | None  # None for `MIND-<k>`
    name: Span
    heading: Span
    span: Span
    sections: dict[str, Section]

    @property
    def body(self) -> Span:
        return Span(self.heading.end, self.span.end)

    @property
    def title(self) -> str:
        return f"MIND-{NUMBER_TO_FILL if self.number is None else self.number}"


class Mind:
    def __init__(self, document: Document, *, all_content: bool = False) -> None:
        self.document, self.text = document, document.text
        markers = [] if all_content else [(match[2], Span(*match.span(1))) for match in _MARKER.finditer(self.text)]
        first = dict(reversed(markers))
        self.rules_start, self.rules_end = first.get("RULES-START"), first.get("RULES-END")
        self.content_start = self.rules_end.end if self.rules_end else 0
        tops = (span for name, span in markers if name == "TOP" and span.start >= self.content_start)
        self.top_marker = next((span for span in tops if span.start not in document.code_blocks), None)
        self.blocks: list[MindBlock] = []  # the newest first
        self.blocks_in_rules: list[MindBlock] = []
        for block in self._read_blocks():
            (self.blocks if block.heading.start >= self.content_start else self.blocks_in_rules).append(block)

    def _read_blocks(self) -> Iterator[MindBlock]:
        titles = [
            (block, match)
            for block in self.document.root.children
            if block.kind == "heading" and block.level == 2 and (match := _BLOCK_TITLE.match(block.text))
        ]
        ends = [*(block.start for block, _ in titles[1:]), len(self.text)]
        for (heading, match), end in zip(titles, ends, strict=False):
            number, name = int(match[1]) if match[1] else None, Span(*match.span()).shifted(heading.base)
            yield MindBlock(
                number, name, heading.span, Span(heading.start, end), self._sections(Span(heading.end, end))
            )

    def _sections(self, body: Span) -> dict[str, Section]:
        starts = [
            (match[1], block.span)
            for block in blocks_in(self.document.root, body)
            if block.kind == "heading" and block.level > 2 and (match := _SECTION_TITLE.match(block.text))
        ] or [
            (match[2], Span(match.start(1), match.end()))
            for match in _BOLD_SECTION.finditer(self.document.visible, *body)
            if match.start(1) not in self.document.code_blocks
        ]
        firsts = sorted(dict(reversed(starts)).items(), key=lambda start: start[1])
        ends = [*(title.start for _, title in firsts[1:]), body.end]
        return {
            letter: Section(letter, title, Span(title.end, end))
            for (letter, title), end in zip(firsts, ends, strict=False)
        }

    def swallowers(self) -> Iterator[tuple[Block, str]]:
        """Each fence or HTML block that has run on over a block's heading, and the name of that block.

        A fence may well quote a heading. It has run on only if it took its own block's last section with it.
        """
        if self.text.count("MIND", self.content_start) <= len(self.blocks):
            return
        for part in self.document.blocks:
            if part.kind in ("fence", "html") and part.start >= self.content_start:
                last_section = _LAST_SECTION.search(part.text) if part.kind == "fence" else None
                title = _HIDDEN_TITLE.search(part.text, last_section.end() if last_section else 0)
                if title and int(title[2]) not in self.by_number and (last_section or part.kind == "html"):
                    yield part, title[1]

    def open_comments(self) -> list[Span]:
        return [comment for comment in self.document.comments if not comment.of(self.text).endswith("-->")]

    @cached_property
    def language(self) -> str:
        return language_of(self.text)

    @cached_property
    def by_number(self) -> dict[int | None, list[MindBlock]]:
        """The blocks of each number, from the top down."""
        namesakes: dict[int | None, list[MindBlock]] = {}
        for block in self.blocks:
            namesakes.setdefault(block.number, []).append(block)
        return namesakes

    @cached_property
    def misnumbered(self) -> list[tuple[MindBlock, MindBlock | None]]:
        """Each block with a wrong number or none, and the older block that has the same number or a higher one."""
        older: dict[int, MindBlock] = {}
        wrong: list[tuple[MindBlock, MindBlock | None]] = []
        for block in reversed(self.blocks):
            if block.number is None:
                wrong.append((block, None))
            elif (first := older.setdefault(block.number, block)) is not block:
                wrong.append((block, first))
            elif block is self.blocks[0] and block.number < max(older):
                wrong.append((block, older[max(older)]))
        return wrong

    def lacking_sections(self, block: MindBlock, vocabulary: Vocabulary) -> list[str]:
        """The letters of the sections that are missing or blank. A compacted middle block needs none."""
        if self.is_middle(block) and self.is_compacted(block, vocabulary):
            return []
        sections = block.sections
        return [letter for letter in LETTERS if letter not in sections or not self.content(sections[letter].body)]

    def place_of(self, letter: str) -> Span:
        """Where to report what the file lacks: at the top block's section, or else as near as there is."""
        if not self.blocks:
            return Span(0, len(self.text.partition("\n")[0]))
        top = self.blocks[0]
        return top.sections[letter].title if letter in top.sections else top.name

    def content(self, span: Span) -> str:
        """What a reader gets from a section: no comments, no bare bullets, and no rules drawn between blocks."""
        lines = span.of(self.document.visible).split("\n")
        return "\n".join(line for line in lines if line.strip(" \t:-*_+")).strip()

    def items(self, block: MindBlock, letter: str, vocabulary: Vocabulary) -> list[Item]:
        """The items of a section, less the empty marker."""
        section = block.sections.get(letter)
        items = items_in(self.document, section.body) if section else []
        return [item for item in items if vocabulary.after_empty_marker(item.own_text(self.document)) is None]

    def prose_of(self, item: Item) -> list[Block]:
        return [block for block in item.block.walk() if block.text and block.start < item.span.end]

    def is_middle(self, block: MindBlock) -> bool:
        return block is not self.blocks[0] and block.number != 0

    def is_compacted(self, block: MindBlock, vocabulary: Vocabulary) -> bool:
        return not block.sections and vocabulary.is_compacted(self.content(block.body))

    def compactable(self, vocabulary: Vocabulary) -> Iterator[MindBlock]:
        """The middle blocks that still have their text, the oldest first."""
        return (b for b in reversed(self.blocks) if self.is_middle(b) and not self.is_compacted(b, vocabulary))

    def next_number(self) -> int:
        return number_after(self.blocks)

    def words(self, span: Span) -> str:
        """The text in a form that is equal however the file was saved."""
        return nfc(span.of(self.text)).strip()


def number_after(blocks: list[MindBlock]) -> int:
    return max([len(blocks), *(block.number + 1 for block in blocks if block.number is not None)])


def counts_in_words(mind: Mind, pauses: int) -> str:
    return f"{plural(len(mind.blocks), 'block')} for {plural(pauses, 'pause file')}"


@query
def mind_of(file: File) -> Mind:
    return Mind(file.document)


@query
def blocks_of(file: File) -> Mind:
    """A file that has blocks and no rules: a draft, or the compacted text."""
    return Mind(Document(file.text, front_matter=False), all_content=True)

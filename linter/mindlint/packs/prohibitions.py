"""The `[[fence]]` tables that a contract's own words ask for, for `mindlint init`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.config.globs import literal_glob
from mindlint.config.patterns import literal_pattern
from mindlint.config.tables import FenceTable
from mindlint.db.file import File
from mindlint.db.redaction import without_secrets
from mindlint.db.snapshot import Snapshot
from mindlint.packs.contracts import Contract, named_paths
from mindlint.text.lazy import lazy
from mindlint.text.words import bare, either, known_words, nfc, word_lists

_SENTENCE = lazy(r"(?:`[^`\n]*`|[^.!?;\u3002\uff1b]|[.!?](?=\S))+[.!?\u3002]?")
_LITERAL = lazy(
    r"`(?P<code>[^`\n]{2,60})`"
    r'|["\u201c\u300c](?P<quoted>[!#-~]{2,40})["\u201d\u300d]'
    r"|[(\uff08](?P<aside>[a-z][\w./-]*(?: [\w./=-]+){1,3})[)\uff09]"
    r"|(?<![\w./-])(?P<bare>\.[a-z][\w.-]*\w|--[a-z][\w-]+|[a-z]+ -[a-zA-Z]{1,3}\b|[\w-]+/(?:[\w/-]+\.\w+|(?![\w/])))",
    re.ASCII,
)
_LONGEST_MESSAGE = 200


class ProposedFence(NamedTuple):
    table: FenceTable
    place: str  # of the words that ask for it, as FILE:LINE


class _Sentence(NamedTuple):
    text: str
    line: int
    is_listed_as_forbidden: bool  # it is under a heading such as "Never", or a line such as "Never:"


def proposed_fences(db: Snapshot, contract: Contract) -> list[ProposedFence]:
    """One for each literal that a "never" line names, and one for each call of a script that the contract names."""
    found = [*_forbidding(contract), *_requiring(db, contract)] if contract.scripts else []
    return list({fence.table.name: fence for fence in reversed(found)}.values())[::-1]


def _forbidding(contract: Contract) -> Iterator[ProposedFence]:
    commands = {word for script in contract.scripts for word in re.findall(r"[\w.-]+", script.text)}
    for file in (contract.file, *contract.documents):
        for sentence in _sentences(file):
            for literal in _forbidden_literals(sentence, commands):
                if without_secrets(literal, file, *contract.scripts) != literal:
                    continue  # as a pattern or a name, it would be past hiding
                name, message = f"no-{bare(literal).replace(' ', '-')}", sentence.text[:_LONGEST_MESSAGE]
                table = FenceTable(
                    name, contract.script_globs, literal_pattern(literal.strip("* ")), None, message, "code"
                )
                yield ProposedFence(table, f"{file.path}:{sentence.line}")


def _sentences(file: File) -> Iterator[_Sentence]:
    is_listed = False
    for block in file.document.prose:
        text = block.text_span.of(file.document.visible)
        for match in _SENTENCE.finditer(text):
            line = file.source.line_of(block.base + match.end() - len(match[0].lstrip()))
            yield _Sentence(" ".join(nfc(match[0]).replace("**", "").split()), line, is_listed)
        if block.kind == "heading" or text.rstrip("*").endswith((":", "\uff1a")):
            is_listed = known_words("must-not").opens(re.sub(r"^\W+", "", text)) and not _LITERAL.search(text)


def _forbidden_literals(sentence: _Sentence, commands: set[str]) -> list[str]:
    """Those between "never" and any "unless". If there are none, one that opens the sentence is what it is about."""
    words, text = word_lists(), sentence.text
    never = _word_in(text, words["must-not"])
    if not never and not sentence.is_listed_as_forbidden:
        return []
    start = never.end() if never else 0
    unless = _word_in(re.sub(r"`[^`]*`", lambda code: "`" * len(code[0]), text[start:]), words["unless"])
    end = start + unless.start() if unless else len(text)
    matches = [match for match in _LITERAL.finditer(text) if _could_be_in_a_script(match, commands)]
    named = [match for match in matches if start <= match.start() < end]
    return [match[match.lastgroup or 0] for match in named or [match for match in matches if not match.start()]]


def _word_in(text: str, words: list[str]) -> re.Match[str] | None:
    return re.search(rf"(?i)(?<![a-z]){either(words)}(?![a-z])", text)


def _could_be_in_a_script(match: re.Match[str], commands: set[str]) -> bool:
    literal = match[match.lastgroup or 0]
    if match["aside"] and literal.split()[0] not in commands and not re.search(r"\d|\s-", literal):
        return False
    is_a_ceiling = match.string[: match.start()].rstrip().casefold().endswith(tuple(word_lists()["over"]))
    return not (is_a_ceiling or literal.endswith(".md") or re.search(r"<\w|\.\.\.", literal)) and bool(bare(literal))


def _requiring(db: Snapshot, contract: Contract) -> Iterator[ProposedFence]:
    """A script that the contract names, such as a final check, must go on being called where it is today."""
    file = contract.file
    named = {path: match for match, path in named_paths(db, file)}
    for caller in contract.scripts:
        called = {path for _, path in named_paths(db, caller)} - {caller.path}
        for script in contract.scripts:
            if script.path in called and script.path in named:
                name = "-".join(bare(f"{caller.name.partition('.')[0]} runs {script.name.partition('.')[0]}").split())
                message = f"{file.name} counts on {script.path} being run"
                table = FenceTable(
                    name, [literal_glob(caller.path)], None, literal_pattern(script.name), message, "code"
                )
                line = file.source.line_of(file.source.composed.original(*named[script.path].span()).start)
                yield ProposedFence(table, f"{file.path}:{line}")

"""Text that a template or the kit wrote, and that nobody replaced."""

import re
from collections.abc import Iterator

from mindlint.config.vocabulary import LANGUAGES
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import Session, previous_session
from mindlint.sessions.masking import fits
from mindlint.sessions.mind import Mind, MindBlock
from mindlint.sessions.templates import COMMANDS_FOLDER, kit_text, own_template, possible_templates
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import nfc

_BLANK = lazy(r"(?<![$\\])\{\{[^{}\n]{1,80}\}\}")
# With the marks around it, so that the kit's `**<name>**` is not mistaken for the `<name>` of a sentence or a path.
_PROMPT = lazy(r"(?<!\S)[*`\[]{0,2}<([^<>\n=/!]{1,120})>[*`\]:]{0,2}(?!\S)")
_SAMPLE_BLOCK = lazy(r"(?ms)^ *## MIND-.*?(?=^ *```|\Z)")


def unfilled_blanks(mind: Mind) -> Iterator[Span]:
    """Each `{{...}}` outside code and the rules."""
    for match in _BLANK.finditer(mind.document.visible):
        in_rules = mind.rules_start and mind.rules_start.start < match.start() < mind.content_start
        if not in_rules and not mind.document.in_code(match.start()):
            yield Span(*match.span())


def unanswered_prompts(db: Snapshot, mind: Mind) -> Iterator[Span]:
    """Each `<prompt>` of a sample block that stands in a real one."""
    document = mind.document
    for match in _PROMPT.finditer(document.visible, mind.blocks[0].heading.end if mind.blocks else len(mind.text)):
        if nfc(match.group()) not in _known_prompts(db) or match.start() in document.code_blocks:
            continue
        if match.group().startswith("`") or not document.in_code(match.start()):
            yield Span(match.start(1) - 1, match.end(1) + 1)


@query
def _known_prompts(db: Snapshot) -> set[str]:
    """Those of the kit, and of the project's own copies. There, a single English word may be an HTML tag."""

    def prompts(text: str) -> Iterator[re.Match[str]]:
        return _PROMPT.finditer("\n".join(_SAMPLE_BLOCK.findall(nfc(text))))

    known = {match.group() for language in LANGUAGES for match in prompts(kit_text(db.settings, language, "pause.md"))}
    for own in filter(None, [own_template(db), db.readable(f"{COMMANDS_FOLDER}/pause.md")]):
        known |= {match.group() for match in prompts(own.text) if not re.fullmatch("[a-z0-9]+", match[1])}
    return known


def is_untouched(db: Snapshot, session: Session, mind: Mind, block: MindBlock) -> bool:
    """Whether this is a block 0 with nothing but what `mind-new` wrote: the template's lines, and the carried items."""
    if block.number != 0 or not block.sections:
        return False
    vocabulary = db.settings.vocabulary
    given = {line for template in possible_templates(db) for line in _lines(template)}

    def own_lines(body: Span) -> set[str]:
        lines = _lines(mind.content(body)) - given
        return {line for line in lines if vocabulary.after_empty_marker(line) != ""}

    if any(own_lines(section.body) for letter, section in block.sections.items() if letter != "D"):
        return False
    discussed = own_lines(block.sections["D"].body) if "D" in block.sections else set()
    carried = _carried_lines(db, session) if discussed else set()
    return all(any(fits(vocabulary.split_at_masks(line), old) for old in carried) for line in discussed - carried)


def _carried_lines(db: Snapshot, session: Session) -> set[str]:
    from mindlint.sessions.items import items_to_carry

    previous = previous_session(db, session)
    items = items_to_carry(db, previous) if previous else []
    return {line for item in items for line in _lines(item.as_list_item())}


def _lines(text: str) -> set[str]:
    return {line.strip() for line in nfc(text).split("\n")} - {""}

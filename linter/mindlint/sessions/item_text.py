"""What the text of a D or E item says: its label, its name, or that there is nothing to report."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mindlint.config.vocabulary import Vocabulary
from mindlint.markdown.items import Item
from mindlint.markdown.marks import ARROW, CHECKBOX
from mindlint.sessions.mind import Mind, MindBlock
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span, splice
from mindlint.text.words import COLONS, DASHES, caseless, either, known_words, nfc, stands_alone

_OPENERS, _CLOSERS = "[({`\u3010\uff08", "])}`\u3011\uff09"
_WORD_BEFORE = lazy(r"[^\W_][-_]? *$")
_WORD_AFTER = lazy(r"[-_]? *[^\W_]")
_TURNS_INTO = lazy(rf"\W*{ARROW}\W*")
_BOLD = lazy(r"(?<![/*])\*\*(.+?)\*\*|^\W*?__(.+?)__")
_END_OF_NAME = lazy(rf"\||[:;.?!](?: |$)|[\uff1a\uff1b\uff1f\uff01\u3002]|\u2014| [{DASHES}]+ |{ARROW}")
_ORNAMENT = lazy(r"[*`~\u2600-\u27bf\u2b50\ufe0f\U0001f300-\U0001faff]")
_CHECKBOX = lazy(rf"^{CHECKBOX} ")
_LOOK_AROUND = 8
_LONGEST_DENIAL = 60


class _Label(NamedTuple):
    text: str  # as the vocabulary spells it
    span: Span  # with its brackets
    doubt: int  # 0 in square brackets, 1 set apart by other marks, 2 among words


def _labels_in(text: str, vocabulary: Vocabulary) -> Iterator[_Label]:
    """The labels in a text. A plain word that closes an item, such as `settled`, counts only where set apart."""
    opening = set(map(caseless, vocabulary.accepted("labels")))
    spellings = {caseless(label): label for label in vocabulary.every_label}
    for match in re.finditer(f"(?i){either(spellings.values())}", text):
        (start, end), word = match.span(), caseless(match.group())
        among_words = _WORD_BEFORE.search(text, max(start - _LOOK_AROUND, 0), start) or _WORD_AFTER.match(text, end)
        if not stands_alone(text, start, end) or (among_words and word.isalpha() and word not in opening):
            continue
        while start and end < len(text) and text[start - 1] in _OPENERS and text[end] in _CLOSERS:
            start, end = start - 1, end + 1
        doubt = 2 if among_words else 0 if "[" in text[start : match.start()] else 1
        yield _Label(spellings.get(word, word), Span(start, end), doubt)


def _own_line(mind: Mind, item: Item) -> str:
    """The item's own text on one line, with a bar between a row's cells."""
    parts = (" ".join(span.of(mind.document.visible).split()) for span in item.own)
    return _CHECKBOX.sub("", nfc((" | " if item.is_row else " ").join(parts)))


def label_of(mind: Mind, item: Item, vocabulary: Vocabulary) -> str | None:
    """The item's label. Of several, the best marked one counts, and in doubt the item stays open."""
    text = _own_line(mind, item)
    labels = list(_labels_in(text, vocabulary))
    replaced = {
        label
        for label, following in pairwise(labels)
        if _TURNS_INTO.fullmatch(text, label.span.end, following.span.start)
    }
    current = [label for label in labels if label not in replaced]
    best = min(current, key=lambda label: (label.doubt, vocabulary.is_a("settled_labels", label.text)), default=None)
    return best.text if best else None


def without_labels(mind: Mind, item: Item, vocabulary: Vocabulary, gap: str = "") -> str:
    """The item's own text on one line, with `gap` in place of each label."""
    text = _own_line(mind, item)
    return splice(text, (Edit(label.span, gap) for label in _labels_in(text, vocabulary)))


def name_of(mind: Mind, item: Item, vocabulary: Vocabulary) -> str:
    """The item's bold words, or else its opening words, up to the label or the first stop."""
    text = without_labels(mind, item, vocabulary, "|")
    bold = [(match[1] or match[2]).replace("|", " ") for match in _BOLD.finditer(text)]
    names = [" ".join(part.split()).strip(f" *_,-{COLONS}") for part in (*bold, *_END_OF_NAME.split(text))]
    # A bare number is a row's place in its table, which the next block need not keep.
    return next((name for name in names if any(map(str.isalpha, name))), None) or text.strip(" |")


def name_key(name: str) -> tuple[str, ...]:
    """What two spellings of one name share: all but letter case, markup, emoji, and which vowel carries a tone mark."""
    words = (word.strip("_.,:;?!\"'()") for word in _ORNAMENT.sub("", name.casefold()).split())
    letters = (unicodedata.normalize("NFD", word) for word in words if word)
    return tuple("".join(sorted(word, key=unicodedata.combining)) for word in letters)


def unlabelled_items(mind: Mind, block: MindBlock, vocabulary: Vocabulary) -> list[Item]:
    items = mind.items(block, "D", vocabulary)
    not_open = (item for item in items if not vocabulary.labels.first(item.own_text(mind.document)))
    return [item for item in not_open if not label_of(mind, item, vocabulary)]


def may_mean_empty(mind: Mind, block: MindBlock, letter: str, vocabulary: Vocabulary) -> bool:
    """Whether a section is one short denial, such as "no runs yet", where the empty marker belongs."""
    items = mind.items(block, letter, vocabulary)
    text = _own_line(mind, items[0]) if len(items) == 1 and items[0].own and not items[0].is_row else None
    if text is None or len(text) > _LONGEST_DENIAL or re.search(rf"\*\*.+\*\* .|[{COLONS}?]", text):
        return False
    return bool(known_words("denials").first(text)) or not any(map(str.isalnum, text))

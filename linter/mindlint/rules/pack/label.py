"""An item of a `labels` field with none of its labels.

It is `session/label`, for a team's own format.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.items import items_in
from mindlint.packs.progress import open_units
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack
from mindlint.rules.labelling import unlabelled
from mindlint.text.words import Words, known_words

_LABELS = 'labels = { Open = ["new", "waiting"] }'


@rule(
    bad=pack(_LABELS, "## T1 Cache\n\n**Open**:\n\n- how big?\n"),
    good=pack(_LABELS, "## T1 Cache\n\n**Open**:\n\n- [new] how big?\n"),
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    document, vocabulary = file.document, db.settings.vocabulary
    for reader, unit in open_units(db, file):
        for name, labels in reader.table.labels.items():
            for item in (
                item for field in unit.called(name) for item in items_in(document, field.value, field.container)
            ):
                text = item.own_text(document)
                says_none = known_words("none").opens(text.lstrip("*_(")) and len(text.split()) < 3
                if not (Words(labels).first(text) or says_none or vocabulary.after_empty_marker(text) is not None):
                    yield unlabelled(document, item, name, labels, labels)

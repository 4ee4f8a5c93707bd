"""The finding for an item with no label, in a D section or in a pack's own format."""

from mindlint.markdown.items import Item
from mindlint.markdown.labels import labelling, near_miss
from mindlint.rules.base import Finding, Fix
from mindlint.syntax.document import Document
from mindlint.text.span import Edit


def unlabelled(document: Document, item: Item, where: str, offered: list[str], accepted: list[str]) -> Finding:
    """The finding, with the fix for a near miss, or else a choice of the offered labels."""
    message, head = f"this item of {where} has no label", item.head(document)
    if miss := near_miss(document, item, accepted):
        fix = Fix(f"Write {miss.label}", [Edit(miss.span, miss.label)], safe=miss.certain)
        return Finding(head, message, f"`{miss.span.of(document.text)}` should be spelled `{miss.label}`", fix)
    choices = tuple(Fix(f"Label it {label}", [labelling(document, item, label)]) for label in offered)
    return Finding(head, message, f"give it one of: {', '.join(offered)}", choices=choices)

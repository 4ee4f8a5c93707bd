"""A mention of a constant with another value than its source has.

The agent obeys whichever number it read last. Numbers compare by value. Memory and records may hold old
values. With `source = { names = [...] }` a mention is a list, and must hold just the names of those files.
"""

from collections.abc import Iterator

from mindlint.constants.declared import Mention, is_redefinition, mentions_in
from mindlint.constants.literals import as_number
from mindlint.constants.name_lists import names_in
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Fix, rule
from mindlint.rules.const._home import home_of_value
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span

_CAP = {"mindlint.toml": '[[constant]]\nname = "CAP"\nsource = "limits.json :: cap"\n', "limits.json": '{"cap": 20}\n'}
_EITHER = "correct whichever is wrong"
_LOOK_BACK = 20
_UNIT = r"`?(?: ?[^\W\d_]{1,12})?"
# What stands before and after a value that a sentence can do without.
_ASIDES = (
    (lazy(r" ?[(\uff08]=? ?`?\Z"), lazy(rf"{_UNIT}[)\uff09]")),
    (lazy(r" ?= ?`?\Z"), lazy(r"`?(?: ?[KMG]B)?(?=[.,;)\u3002\uff0c]|\n|\Z)")),
    (lazy(r" ?= ?\Z"), lazy("(?=`)")),
)


@rule(bad={**_CAP, "CLAUDE.md": "Keep to `CAP` = 16.\n"}, good={**_CAP, "CLAUDE.md": "Keep to `CAP` = 20.\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for mention in mentions_in(db, file):
        constant, span = mention.constant, mention.span
        if mention.agrees or is_redefinition(file, mention):
            continue
        if constant.home.names:
            yield _names_that_differ(file, mention)
            continue
        place, related = home_of_value(constant)
        fix = _removal(file, span) if constant.forbids_copies else _correction(file, mention)
        yield Finding(
            span,
            f"{constant.name} is {span.of(file.text)} here, but {constant.home.value} in {place}",
            "name the key, and leave the value to its home" if constant.forbids_copies else _EITHER,
            fix,
            related,
            key=f"{constant.name} {span.of(file.text)}",
        )


def _names_that_differ(file: File, mention: Mention) -> Finding:
    """One finding for a list, on its first extra name if it has one."""
    constant, listed = mention.constant, names_in(file, mention.span)
    extra = sorted(listed.keys() - set(constant.home.names), key=listed.__getitem__)
    missing = [name for name in constant.home.names if name not in listed]
    faults = []
    if extra:
        faults.append(f"has {', '.join(extra)}, with no such file")
    if missing:
        faults.append(f"lacks {', '.join(missing)}")
    span, key = listed[extra[0]] if extra else mention.span, " ".join([constant.name, *extra, *missing])
    return Finding(span, f"{constant.name} {', and '.join(faults)}", "it must match the names of the files", key=key)


def _correction(file: File, mention: Mention) -> Fix | None:
    """None where the right value would be a second definition of a canonical one."""
    constant = mention.constant
    if constant.is_canonical and not file.markdown and constant.home.file is not file:
        return None
    value = constant.home.value
    written = value.replace(",", "").replace("_", "") if as_number(value) is not None else value
    return Fix(f"Write {written}", [Edit(mention.span, written)])


def _removal(file: File, value: Span) -> Fix | None:
    """Takes `(48 KB)` or `= 48` out of a sentence. The right value would be a copy, which is forbidden too."""
    if not file.markdown or value.start in file.document.code_blocks:
        return None
    start = max(value.start - _LOOK_BACK, 0)
    for before, after in _ASIDES:
        lead, tail = before.search(file.text, start, value.start), after.match(file.text, value.end)
        if lead and tail and (span := Span(lead.start(), tail.end())).of(file.text).count("`") % 2 == 0:
            return Fix("Take the value out", [Edit(span, "")])
    return None

"""Rules with no end, or a block out of its place.

What stands above `MIND-RULES-END` is not checked, and new blocks go under `MIND-TOP`. So a block above either
marker would escape the fences or lose its order.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.reading import Reading

_START, _END, _TOP = (f"<!-- MIND-{name} -->\n" for name in ("RULES-START", "RULES-END", "TOP"))


@rule(bad={MIND: _START + _TOP + block()}, good={MIND: _START + _END + _TOP + block()})
@on_mind()
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    mind = found.mind
    if mind.rules_start and (not mind.rules_end or mind.rules_end < mind.rules_start):
        yield Finding(mind.rules_start, "the rules never end", f"put {_END.strip()} on a line of its own after them")
    for current in mind.blocks_in_rules:
        if current.number is not None:  # `MIND-<k>` there is the rules' own example
            yield Finding(current.name, f"{current.title} stands inside the rules", f"move it under {_TOP.strip()}")
    for current in mind.blocks:
        if mind.top_marker and current.heading < mind.top_marker:
            yield Finding(current.name, f"{current.title} stands above MIND-TOP", f"move it under {_TOP.strip()}")
    if found.is_draft and mind.blocks and (lead := mind.document.visible[: mind.blocks[0].heading.start]).strip():
        span = file.source.line_at(len(lead) - len(lead.lstrip()))
        yield Finding(
            span, "this text stands above the draft's heading", "it would belong to no block; move it into one"
        )

"""An id in a pack's text that no unit has.

"Reuse the cache of F71" sends the agent to look for a unit that was mistyped, renamed or dropped. The rule runs for a
pack with the key `external`, which lists the ids that belong to other documents.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.packs.naming import unknown_ids
from mindlint.packs.pack import Pack
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack
from mindlint.rules.pack._whole import across_the_pack

_EXTERNAL = 'external = ["T9"]'


@rule(
    level="warning",
    bad=pack(_EXTERNAL, "## T1 Cache\n\n## T2 Index\n\nReuse the cache of T11.\n"),
    good=pack(_EXTERNAL, "## T1 Cache\n\n## T2 Index\n\nReuse the cache of T1, as T9 did.\n"),
)
@across_the_pack
def check(owner: Pack, file: File) -> Iterator[Finding]:
    if owner.table.external is not None:
        for named in unknown_ids(owner, file):
            advice = "correct it, or list it under `external` if it is another document's"
            yield Finding(named.span, f"{named.id} is not in the pack", advice, key=named.id)

"""The merge conflicts in a file."""

import re
from collections.abc import Iterator

from mindlint.db.file import File, fact
from mindlint.text.span import Span

OPENER = "<" * 7


@fact(Span)
def conflicts(file: File) -> Iterator[Span]:
    """Each conflict, from its first marker to its last. One that lies wholly within a code fence is an example."""
    if OPENER not in file.text:
        return
    opener, divided = None, False
    for marker in re.finditer(r"(?m)^(?:[<>]{7}(?: .*)?|={7} *)$", file.text):
        if marker.group().startswith(OPENER):
            opener, divided = Span(*marker.span()), False
        elif marker.group()[0] == "=":
            divided = True
        elif opener and divided:
            fence = file.document.code_blocks.around(opener.start)
            if not fence or not fence.touches(marker.end()):
                yield Span(opener.start, marker.end())
            opener = None

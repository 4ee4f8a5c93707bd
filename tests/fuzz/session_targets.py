"""Fuzz targets for what a session's old text allows, and for its items."""

from contextlib import suppress

from mindlint.engine.session_writes import lost_text
from mindlint.errors import LimitError
from mindlint.scope.session_layout import session
from mindlint.sessions.items import open_items
from mindlint.text.source import Source
from tests.fuzz.targets import _lint
from tests.support.sessions import CONTEXT, HEADER, MIND, block

_BETWEEN_VERSIONS = b"\n@@@\n"


def rewritten_files(data):
    """Any version may follow any other without a crash, and a file that is written again unchanged loses nothing."""
    old, _, new = data.partition(_BETWEEN_VERSIONS)
    for path in (MIND, CONTEXT):
        before = _lint({path: old})
        with suppress(LimitError):
            assert lost_text(before, before, path) == []
            lost_text(before, before.overlaid({path: Source(new)}), path)


def carried_items(data):
    """Any D section can be listed, and carrying its items into another block crashes nothing."""
    view = _lint({MIND: block(0, d=data.decode(errors="replace")).encode()})
    with suppress(LimitError):
        items = open_items(view, session(view, "3"))
        assert all("\n" not in item.name for item in items)
        _lint({MIND: block(0, d="\n".join(item.as_list_item() for item in items)).encode(errors="replace")})


SEEDS = {
    rewritten_files: [
        HEADER + block(1) + block(0, a="> anh: a\n\nts: 1\n\n```", d="- b []") + "\n@@@\n" + block(1) + block(0),
    ],
    carried_items: ["- **a** [gần-chốt] b\n  - c\n\n> 1. d: settled\n\n|e|f|\n|-|-|\n||treo-chờ-anh|", "- > a"],
}

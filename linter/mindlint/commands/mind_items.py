"""`mindlint mind-items`."""

import json
import sys
from argparse import Namespace
from contextlib import closing

from mindlint.commands.locating import open_snapshot, say
from mindlint.commands.sessions import existing_session, readable_mind
from mindlint.db.redaction import without_secrets
from mindlint.db.snapshot import Snapshot
from mindlint.output.items import item_summary
from mindlint.scope.session_layout import Session
from mindlint.sessions.compacted import lost_blocks
from mindlint.sessions.items import NamedItem, open_items, origin_of
from mindlint.sessions.masked_view import with_secrets_masked
from mindlint.text.words import nfc, plural


def run(options: Namespace) -> int:
    with closing(open_snapshot(options)) as db:
        found = existing_session(db, options.session)
        readable_mind(db, found)
        view = with_secrets_masked(db, found)
        items = open_items(view, found)
        if options.format == "json":
            print(json.dumps({"items": [_as_json(view, found, item) for item in items]}, indent=2))
        else:
            for item in items:
                say(item_summary(item, origin_of(view, found, item), found))
            say(f"{plural(len(items), 'open item')} in session {found.number}.")
        for marker in lost_blocks(view, found.number):
            print(f"mindlint: the text of {marker.title} cannot be found, so its items are left out", file=sys.stderr)
    return 0


def _as_json(db: Snapshot, found: Session, item: NamedItem) -> dict[str, object]:
    origin = origin_of(db, found, item)
    return {
        "name": without_secrets(item.name, item.holder.file),
        "label": item.label,
        "block": item.holder.block.number,
        "age": origin.age,
        "raised": {"session": int(origin.session), "block": origin.block.number},
        "text": without_secrets(nfc(item.as_list_item()).removeprefix("- "), item.holder.file),
    }

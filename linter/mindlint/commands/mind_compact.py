"""`mindlint mind-compact`."""

from argparse import Namespace

from mindlint.commands.locating import say
from mindlint.commands.sessions import locked_mind, require_budget
from mindlint.config.vocabulary import language_of
from mindlint.errors import RefusedError
from mindlint.sessions.budget import MIND_KEY, kilobytes
from mindlint.sessions.mind import mind_of
from mindlint.text.source import Source
from mindlint.text.span import Edit


def run(options: Namespace) -> int:
    with locked_mind(options) as held:
        db, vocabulary = held.db, held.db.settings.vocabulary
        require_budget(db, held.session)
        file = held.open_file()
        mind, size, limit = mind_of(file), file.source.clean_size, (kilobytes(db, MIND_KEY) or 0) * 1024
        edits: dict[Edit, str] = {}
        refusal = "no block is left to compact: block 0 and the top block always stay whole"
        for block in mind.compactable(vocabulary):
            if size <= limit:
                break
            if any(block.span.touches(part.start) for part, _ in mind.swallowers()):
                refusal = f"something left open in {block.title} hides another block; `mind-check` shows where"
                break
            if not db.history.head_holds(file.path, mind.words(block.body)):
                refusal = (
                    f"git does not hold {block.title} as it is now, so its text would be lost; commit the file first"
                )
                break
            marker = vocabulary.compacted(language_of(file.text), (db.history.head or "")[:8])
            edits[edit := Edit(block.body, f"\n\n{marker}\n\n")] = block.title
            size += Source.of(edit.text).clean_size - Source.of(block.body.of(file.text)).clean_size
        if edits:
            held.write(file.source.edited(edits).data, replacing=file)
            say(f"Compacted {', '.join(edits.values())} in {file.path}.")
    if size > limit:
        raise RefusedError(
            f"the mind file has {size:,} bytes, over `{MIND_KEY}`, and mindlint refuses to go on: {refusal}"
        )
    say(f"The mind file has {size:,} bytes, within `{MIND_KEY}`.")
    return 0

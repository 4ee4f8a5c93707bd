"""`mindlint init --session`."""

from mindlint.commands.locating import say
from mindlint.config.vocabulary import LANGUAGES
from mindlint.db.snapshot import Snapshot
from mindlint.sessions.templates import kit_places, kit_text
from mindlint.system.writing import create
from mindlint.text.source import utf8
from mindlint.text.words import nfc, plural


def install_kit(db: Snapshot, language: str) -> int:
    """Writes the kit's missing files, and says which of the others differ from today's."""
    differing = 0
    for name, path in kit_places(db.settings).items():
        if create(db.root, path, utf8(kit_text(db.settings, language, name))):
            say(f"Wrote {path}")
        elif languages := _languages_of(db, name, path):
            say(f"Kept {path}, which is up to date" + ("" if language in languages else f" for --lang {languages[0]}"))
        else:
            say(f"Kept {path}, which differs from today's kit")
            differing += 1
    if differing:
        say(f"To take today's text for {plural(differing, 'file')}, move yours away and run this again.")
    say("Restart Claude Code and run `/session-start`, or start with `mindlint mind-new --session 1`.")
    return 0


def _languages_of(db: Snapshot, name: str, path: str) -> list[str]:
    """The languages in which the file is today's text, however it was saved."""
    file = db.readable(path)
    return [each for each in LANGUAGES if file and nfc(file.text) == kit_text(db.settings, each, name)]

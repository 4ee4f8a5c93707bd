"""The session kit's texts, and the template of a mind file: the project's own, or a built-in one."""

import re

from mindlint.config.settings import Settings
from mindlint.config.vocabulary import LANGUAGES
from mindlint.db.snapshot import Snapshot
from mindlint.text.source import Source
from mindlint.text.words import data_text

TEMPLATE = "session-mind-template.md"
COMMANDS_FOLDER, AGENTS_FOLDER = ".claude/commands", ".claude/agents"


def kit_places(settings: Settings) -> dict[str, str]:
    """Where each file of the kit goes in this project."""
    return {
        TEMPLATE: settings.session_path("template"),
        "memory-budget.json": settings.session_path("budget"),
        **{f"{name}.md": f"{COMMANDS_FOLDER}/{name}.md" for name in ("session-start", "pause", "tiep", "session-end")},
        "ctx-audit.md": f"{AGENTS_FOLDER}/ctx-audit.md",
    }


def kit_text(settings: Settings, language: str, name: str) -> str:
    """A file of the kit, with this project's paths and words in place of each `%key%`."""
    vocabulary = settings.vocabulary
    values = {key: settings.session_path(key) for key in ("folder", "mind", "context", "end", "budget", "ledger")}
    values |= {kind: vocabulary.written(kind, language)[0] for kind in ("owner", "empty", "settled_labels")}
    values |= {
        kind: ", ".join(f"`{word}`" for word in vocabulary.written(kind, language))
        for kind in ("labels", "carry_labels")
    }
    values["mask"] = vocabulary.mask(language, "a1b2c3d4")
    return re.sub(r"%([a-z_]+)%", lambda key: values[key[1]], data_text(f"kit/{language}/{name}"))


def own_template(db: Snapshot) -> Source | None:
    file = db.readable(db.settings.session_path("template"))
    return file.source if file else None


def possible_templates(db: Snapshot) -> list[str]:
    """The templates that a mind file of this project may have been made from."""
    own = own_template(db)
    return [own.text] if own else [kit_text(db.settings, language, TEMPLATE) for language in LANGUAGES]

"""The folders whose agent files no harness is meant to load, judged from a path alone."""

from mindlint.text.lazy import lazy

_PARKED = "disabled|deactivated|inactive|archives?|archived|deprecated|retired|parked|attic|graveyard|trash"
# These are also what code is named, so they need a mark: `_old`, `.backup`, `skills.bak`.
_PARKED_IF_MARKED = f"{_PARKED}|backups?|bak|old|legacy|unused|off"
_HARNESS_WORD = "skills?|agents?|commands?|rules?|prompts?|steering|workflows?"
_PARKED_FOLDER = lazy(
    rf"(?i)[._]+(?:{_PARKED_IF_MARKED})(?:[-_.].*)?|.+\.(?:{_PARKED_IF_MARKED})"
    rf"|(?:{_HARNESS_WORD}|\.\w+)[-_](?:{_PARKED_IF_MARKED})(?:[-_.]?[0-9].*)?|(?:{_PARKED})(?:[-_](?:{_HARNESS_WORD}))?"
)
_VENDORED_FOLDER = lazy(r"(?i)[._]?(?:vendors?|vendored|(?:third|3rd)[-_]?party|site-packages|bower_components)")
_SAMPLE_FOLDER = lazy(r"(?i)[._]?(?:examples?|samples?|demos?|test[-_]?data|test[-_]fixtures|__snapshots__)")


def is_parked(path: str) -> bool:
    """Whether the path lies in a folder where things are put to switch them off, such as `_disabled/`."""
    return any(map(_PARKED_FOLDER.fullmatch, _telling_folders(path)))


def is_vendored(path: str) -> bool:
    """Whether the path lies in a copy of another project. A file right in `vendor/` is this project's note on it."""
    return any(map(_VENDORED_FOLDER.fullmatch, _telling_folders(path.rpartition("/")[0])))


def is_set_aside(path: str) -> bool:
    return is_parked(path) or is_vendored(path)


def is_sample(path: str) -> bool:
    return any(map(_SAMPLE_FOLDER.fullmatch, _telling_folders(path)))


def _telling_folders(path: str) -> list[str]:
    """The folders above a path, less the name of a skill or plugin, which may be about anything."""
    folders = path.split("/")[:-1]
    return [
        folder
        for parent, folder in zip(["", *folders], folders, strict=False)
        if parent not in ("skills", "plugins") or not folder.isalpha() or folder.endswith(("ed", "inactive"))
    ]

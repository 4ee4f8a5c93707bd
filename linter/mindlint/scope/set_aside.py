"""The folders whose agent files no harness is meant to load, judged from a path alone.

Where a function takes `skill`, that is the folder of the skill which holds the file. With it, a folder that groups
skills, such as `skills/archive/`, is told from a skill of that name.
"""

from mindlint.system.paths import parent_of
from mindlint.text.lazy import lazy

_PARKED = "disabled|deactivated|inactive|archives?|archived|deprecated|retired|parked|attic|graveyard|trash"
# These are also what code is named, so they need a mark: `_old`, `skills.bak`, `old-skills`, `.claude/old`.
_PARKED_IF_MARKED = f"{_PARKED}|backups?|bak|old|legacy|obsolete|unused|off|drafts?|wip"
_HARNESS_WORD = "skills?|agents?|commands?|rules?|prompts?|steering|workflows?"
_PARKED_FOLDER = lazy(
    rf"(?i)[._]+(?:{_PARKED_IF_MARKED})(?:[-_.].*)?|.+\.(?:{_PARKED_IF_MARKED})|{_PARKED}"
    rf"|(?:{_HARNESS_WORD}|\.\w+)[-_](?:{_PARKED_IF_MARKED})(?:[-_.]?[0-9].*)?"
    rf"|(?:{_PARKED_IF_MARKED})[-_](?:{_HARNESS_WORD})"
)
_PARKED_IN_A_DOT_FOLDER = lazy(rf"(?i)(?:^|/)\.\w+/(?:{_PARKED_IF_MARKED})/")
_NO_NAME_OF_A_SKILL = lazy(r"^_|\.|(?:ed|inactive)$")
VENDORED_NAME = r"(?i:[._]?(?:vendors?|vendored|(?:third|3rd)[-_]?party|site-packages|bower_components))|Pods"
_VENDORED_FOLDER = lazy(VENDORED_NAME)
# Deeper in a project, these name its own code for reaching other systems.
_VENDORED_AT_THE_TOP = lazy(r"(?i)[._]?(?:extern|externals?|deps|upstream)/[^/]+/")
_SAMPLE = "examples?|samples?|demos?"
_SAMPLE_FOLDER = lazy(
    rf"(?i)[._]?(?:(?:{_SAMPLE})(?:[-_].+)?|.+[-_](?:{_SAMPLE})|cookbooks?|test[-_]?data|(?:test[-_])?fixtures|__snapshots__)"
)
_TEST_FOLDER = lazy(r"(?i)_*tests?_*")
_TRANSLATION = lazy(r"(?:^|/)(?:docs?|i18n|l10n|locales?|translations?)/[a-z]{2}(?:[-_][A-Za-z]{2,4})?/")
_IN_A_FOLDER_OF_DOCS = lazy(r"docs?/[^/]+/")
_BLANK = lazy(rf"(?i)[._]*(?:(?:{_HARNESS_WORD})[-_.])?template(?:[-_](?:{_HARNESS_WORD}))?")
_COPY_MARK = lazy(r"(?i)(?: \([0-9]+\)| (?:- )?(?:copy|\u526f\u672c)(?: [0-9]+)?)(?=(?:\.\w+)+$)")


def original_of(path: str) -> str | None:
    """For a name that a browser or a file manager gives to a second copy, such as `a (2).md`, that of the first."""
    original = _COPY_MARK.sub("", path)
    return original if original != path else None


def is_parked(path: str, skill: str | None = None) -> bool:
    """Whether the path lies in a folder where things are put to switch them off, such as `_disabled/`."""
    folders = [*_telling_folders(path, skill), *filter(_NO_NAME_OF_A_SKILL.search, path.split("/")[:-1])]
    return any(map(_PARKED_FOLDER.fullmatch, folders)) or bool(_PARKED_IN_A_DOT_FOLDER.search(path))


def is_vendored(path: str, skill: str | None = None) -> bool:
    """Whether the path lies in a copy of another project. A file right in `vendor/` is this project's note on it."""
    folders = _telling_folders(parent_of(path), skill)
    return any(map(_VENDORED_FOLDER.fullmatch, folders)) or bool(_VENDORED_AT_THE_TOP.match(path))


def is_set_aside(path: str) -> bool:
    return is_parked(path) or is_vendored(path)


def is_sample(path: str, skill: str | None = None) -> bool:
    """Whether the path lies among examples, or in a skill that is the input of a test."""
    is_tested = skill is not None and any(map(_TEST_FOLDER.fullmatch, _telling_folders(skill, None)))
    return is_tested or any(map(_SAMPLE_FOLDER.fullmatch, _telling_folders(path, skill)))


def is_in_the_docs(path: str) -> bool:
    """Whether the path lies in a part of the manual, or among translations."""
    return bool(_IN_A_FOLDER_OF_DOCS.match(path) or _TRANSLATION.search(path))


def is_named_as_a_blank(name: str) -> bool:
    """Whether a skill's or an agent's name says only that it is there to be copied, as `skill-template` does."""
    return _BLANK.fullmatch(name) is not None


def _telling_folders(path: str, skill: str | None) -> list[str]:
    """The folders above a path, less the name of a skill or plugin, which may be about anything."""
    folders = path.split("/")[:-1]
    named = {index + 1 for index, folder in enumerate(folders) if folder == "plugins"}
    if not skill:
        named |= {index + 1 for index, folder in enumerate(folders) if folder == "skills"}
    elif "/" in skill:
        named.add(skill.count("/"))
    return [folder for index, folder in enumerate(folders) if index not in named]

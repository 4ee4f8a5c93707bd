"""What can be told about a path from how it is written."""

import posixpath
import re

from mindlint.text.lazy import lazy

_NOT_JUDGED = lazy(
    r"^[A-Za-z][A-Za-z0-9+-]*:|^(?:~|//|\\\\|www\.)|[<>{}$*\u2026]|\.\.\.|%[A-Za-z_]{3,}%"
    r"|(?:^|/)path/to/"
)
_EXTENSION = lazy(r"\.[A-Za-z][A-Za-z0-9]{0,11}$")
_SUFFIX = lazy(r"\s*::.*|#.*|(?<=..):(?!//).*", re.DOTALL)


def is_elsewhere(text: str) -> bool:
    """A URL, a home path or anything with a placeholder: nothing in the project can be held against it."""
    return _NOT_JUDGED.search(text) is not None


def has_extension(text: str) -> bool:
    """Also true of a dotfile."""
    return _EXTENSION.search(text) is not None


def without_suffix(text: str) -> str:
    """Cuts `:12`, `:symbol`, `#part` and `:: part` off."""
    return _SUFFIX.sub("", text)


def joined(folder: str, written: str) -> str | None:
    """The normal path from the root. None if it leaves the root."""
    path = posixpath.normpath(posixpath.join(folder, written.replace("\\", "/")))
    return None if path == ".." or path.startswith(("../", "/")) else "" if path == "." else path


def upward(folder: str) -> list[str]:
    """The folder and each one above it, ending with the root."""
    folders = [folder]
    while folder:
        folder = folder.rpartition("/")[0]
        folders.append(folder)
    return folders


def relative(path: str, folder: str) -> str:
    return posixpath.relpath("/" + path, "/" + folder)

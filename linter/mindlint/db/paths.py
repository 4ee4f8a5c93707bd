"""Paths from the root, with `/`. The write hook imports this, so the imports stay light."""

import posixpath


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".mdc", ".markdown"))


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

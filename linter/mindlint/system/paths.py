"""Paths from the root, with `/`. The write hook imports this, so the imports stay light."""

import posixpath

NEVER_ENTERED = ("node_modules", ".git", "__pycache__")  # folders that no walk of a project looks into


def is_markdown(path: str) -> bool:
    """By its extension, or because it is a dot file of instructions, such as `.cursorrules`."""
    if path.lower().endswith((".md", ".mdc", ".markdown")):
        return True
    return path.endswith(("rules", "hints", "guidelines")) and path.rpartition("/")[2].rfind(".") == 0


def is_toml_command(path: str) -> bool:
    """Whether this may be a command whose `prompt` is markdown."""
    return path.endswith(".toml") and "/commands/" in f"/{path}"


def holds_markdown(path: str) -> bool:
    return is_markdown(path) or is_toml_command(path)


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


def is_within(path: str, folder: str) -> bool:
    return not folder or path.startswith(folder + "/")


def is_at_or_within(path: str, place: str) -> bool:
    return path == place or is_within(path, place)


def path_in(folder: str, name: str) -> str:
    """The root is the empty folder."""
    return f"{folder}/{name}".lstrip("/")


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def base_name(path: str) -> str:
    return path.rpartition("/")[2]

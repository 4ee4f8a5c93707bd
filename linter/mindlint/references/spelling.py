"""Writing a new path in the style of an old one."""

import re

from mindlint.system.paths import relative


def spelled_like(written: str, path: str, base: str) -> str:
    """`path` as seen from the folder `base`, with the opening, the separators and the closing slash of `written`."""
    if written.startswith("/"):
        text = f"/{path}"
    else:
        text = relative(path, base)
        if written.startswith(("./", ".\\")) and text.partition("/")[0] not in (".", ".."):
            text = f"./{text}"
    if written.endswith(("/", "\\")):
        text += "/"
    return text.replace("/", "\\") if "\\" in written else text


def as_link_target(text: str) -> str:
    """Escapes what would end a link's target, or change its meaning."""
    return re.sub(r"[ ()<>#?%]", lambda match: f"%{ord(match.group()):02X}", text.replace("\\", "/"))


def needs_quotes(text: str) -> bool:
    """Whether a path would break the code span or the command that it is put in."""
    return re.search(r"""[\s`;&|$'"]""", text) is not None

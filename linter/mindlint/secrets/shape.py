"""What a kind of secret is, and the small vocabulary that `shapes.py` describes provider keys in."""

from typing import Literal, NamedTuple


class Shape(NamedTuple):
    """One kind of secret. Only `name` and the last three fields matter outside this package."""

    name: str  # a noun phrase for messages
    prefixes: str = ""  # the literal ways in which the key starts, separated by spaces
    body: str = ""  # a pattern for the rest
    prefix_is_label: bool = False  # the prefix only announces the key, and stays out of the span
    outline: str = ""  # for a key with no prefix: a part of it, with every letter, digit, `_` and `-` as `a`
    marker: str = ""  # for a key with no prefix: a literal part of it
    kind: Literal["token", "private-key", "password"] = "token"
    session_only: bool = False  # a secret in a session folder, and more likely a sample anywhere else
    certain: bool = True  # it can be nothing but a secret, so a mask destroys nothing else


class Found(NamedTuple):
    """A secret as a finder reports it."""

    start: int
    end: int
    shape: Shape


def _characters(members: str, least: int, most: int | None) -> str:
    # Possessive, so that no body backtracks. With no upper bound it can't fail late either, which keeps a scan linear.
    if most is None:
        return f"[{members}]{{{least},}}+"
    return f"[{members}]{{{least},{most}}}+(?![A-Za-z0-9])"


def alnum(least: int, most: int | None = None, also: str = "") -> str:
    """Letters and digits, and the characters in `also`."""
    return _characters("A-Za-z0-9" + also, least, most)


def urlsafe(least: int, most: int | None = None) -> str:
    return alnum(least, most, "_-")


def base64(least: int) -> str:
    return alnum(least, also="+/_-") + "={0,2}"


def dotted(least: int) -> str:
    """URL-safe parts joined by dots. A full stop after the key is left out."""
    return urlsafe(least) + r"(?:\.[A-Za-z0-9_-]{2,}+)*+"


def hexadecimal(least: int, most: int | None = None) -> str:
    return _characters("0-9a-fA-F", least, most)


def digits(least: int, most: int) -> str:
    return _characters("0-9", least, most)

"""Finds the password in `scheme://user:password@host`, and the key in the path of an RPC URL."""

import re

from mindlint.secrets.patterns import compiled
from mindlint.secrets.placeholders import CUTS, is_placeholder
from mindlint.secrets.randomness import looks_random
from mindlint.secrets.samples import is_sample
from mindlint.secrets.shape import Found, Shape
from mindlint.secrets.shapes import CHOSEN_URL_PASSWORD, RPC_KEY, SESSION_VALUE, URL_PASSWORD
from mindlint.secrets.values import LITERAL, is_chosen, is_generated, is_random_uuid, is_stand_in

# People forget to escape a `/` or an `@` in a password, so it runs to the last `@`. Digits and a slash are a port.
_CREDENTIALS = (
    r"""://(?P<user>[^\s/:?#"'`]{0,128}+):(?!\d*/)"""
    r"""(?P<password>[^\s"`@]{1,256}+(?:@[^\s/"`@,)]*+(?=@))*+)@(?P<host>[\w.\[${<-]+)"""
)
_USER_FIRST = r"""(?P<user>[\w.-]{1,64}+)[:/](?P<password>[^\s"'`]{1,128})@"""
_DSNS = {
    "@tcp(": rf"(?<![\w.-]){_USER_FIRST}tcp\((?P<host>[\w.$-]*)",
    "sqlplus ": rf"sqlplus (?:-\w )?{_USER_FIRST}/*(?P<host>[\w.$-]*)",
    "oracle:thin:": rf"oracle:thin:{_USER_FIRST}/*(?P<host>[\w.$-]*)",
}
_REACH = 400  # from `://` to the `@`

_TEMPLATE = r"^[$%:]\D\w*%?$|^\$\(|[<>{}\[\]\u2026\u2022]|^%s$|^[A-Z_]+$|^\d+[?#,;|)]|^\$\w+/"
_SAMPLE_HOST = (
    r"[^.]*$|127\.|0\.0\.0\.0|host\.|.*\b(?:example|localhost|your|my-|myhost|myserver)|.*\.(?:test|invalid)$|.*[${<]"
)

# A node's URL has one of these words in its host, or is given to a name with "RPC" in it. The key is its last part.
_RPC_HOST = r"(?<!g)rpc|mainnet|alchemy|infura|quiknode|chainstack|getblock|blastapi"
_RPC_NAME = r"(?i)(?<![a-z])rpc[^\n/]*\Z"
_URL_WITH_A_KEY = (
    r"://(?P<host>[\w.:-]{1,100}+)(?P<folders>(?:/(?!tx|address|account|token|block)[\w-]{1,19}+(?=/|\?)){0,3}+)"
    r"(?:/?\?(?:\w+=\w+&)?\w*-?key=|/)(?P<key>(?!0x)[\w-]{20,100}+)(?![\w.-]\w|/\w)"
)


def find_url_passwords(text: str) -> list[Found]:
    found = []
    at_sign = -1
    start = text.find("://")
    while start >= 0:
        if at_sign < start and (at_sign := text.find("@", start)) < 0:
            break
        if at_sign - start <= _REACH and ":" in text[start + 3 : at_sign].partition("/")[0]:
            match = compiled(_CREDENTIALS).match(text, start)
            if match and (shape := _shape_of_password(match["password"], match["user"], match["host"])):
                found.append(Found(*match.span("password"), shape))
        start = text.find("://", max(start + 3, at_sign - _REACH))
    return found


def find_dsn_passwords(text: str) -> list[Found]:
    """Those of `user:password@tcp(host)`, as Go writes it, and of Oracle's `user/password@host`."""
    matches = (match for word, dsn in _DSNS.items() if word in text for match in compiled(dsn).finditer(text))
    shaped = ((match, _shape_of_password(match["password"], match["user"], match["host"])) for match in matches)
    return [Found(*match.span("password"), shape) for match, shape in shaped if shape]


def find_rpc_keys(text: str) -> list[Found]:
    urls = compiled(_URL_WITH_A_KEY).finditer(text)
    return [Found(*url.span("key"), RPC_KEY) for url in urls if _is_rpc_url(url) and _is_rpc_key(url)]


def _is_rpc_url(url: re.Match[str]) -> bool:
    if compiled(_RPC_HOST).search(url["host"]):
        return True
    before = url.string[max(0, url.start() - 40) : url.start()]
    return url["folders"].count("/") < 2 and compiled(_RPC_NAME).search(before) is not None


def _is_rpc_key(url: re.Match[str]) -> bool:
    key = url["key"]
    return (is_generated(key, 0) or is_random_uuid(key)) and not (
        is_sample(key) or url.string.startswith(CUTS, url.end())
    )


def _shape_of_password(password: str, user: str, host: str) -> Shape | None:
    if host == "sha256":  # an image's tag and digest
        return None
    if password == user or compiled(_TEMPLATE).search(password) or is_sample(password):
        return None
    stands_in = is_stand_in(password)
    if not is_placeholder(password):
        if len(password) >= (12 if stands_in else 8) and looks_random(password):
            return URL_PASSWORD
        # One that a person chose counts where the host could be a real one. A manual's is a plain word.
        is_plausible = len(password) >= 4 and password.isascii() and not stands_in and "/" not in password
        if is_plausible and not compiled(_SAMPLE_HOST).match(host[:256]):
            return SESSION_VALUE if password.isalpha() and password.islower() else CHOSEN_URL_PASSWORD
    return SESSION_VALUE if is_chosen(password, LITERAL) else None

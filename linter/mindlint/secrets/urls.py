"""Finds the password in `scheme://user:password@host`."""

from mindlint.secrets.patterns import compiled
from mindlint.secrets.placeholders import is_placeholder
from mindlint.secrets.randomness import looks_random
from mindlint.secrets.samples import is_sample
from mindlint.secrets.shape import Span

# The password runs to the last `@`, since people forget to escape one inside it.
_CREDENTIALS = r"""://(?P<user>[^\s/:?#"'`]{0,128}+):(?P<password>[^\s/"`@]{1,256}+(?:@[^\s/"`@,)]*+(?=@))*+)@(?P<host>[\w.\[${<-]+)"""
_REACH = 400  # from `://` to the `@`

_TEMPLATE = r"^[$%:]\D\w*%?$|^\$\(|[<>{}\[\]\u2026\u2022]|^%s$|^[A-Z_]+$|^\d+[?#,;|)]"
_STAND_IN = (
    r"pass|p[a@4][s$5]{2}w|pwd|secret|token|key|change|test|demo|^my|^your|"
    r"^(?:pw|x+|bar|foo|admin|root|guest|user|postgres|mysql|redis|mongo|dev|x-oauth-basic|abc|1234?5?6?)\d{0,4}$"
)
_SAMPLE_HOST = (
    r"[^.]*$|127\.|0\.0\.0\.0|host\.|.*\b(?:example|localhost|your|my-|myhost|myserver)|.*\.(?:test|invalid)$|.*[${<]"
)


def find_url_passwords(text: str) -> list[Span]:
    found = []
    at_sign = -1
    start = text.find("://")
    while start >= 0:
        if at_sign < start and (at_sign := text.find("@", start)) < 0:
            break
        if at_sign - start <= _REACH and text.find("/", start + 3, at_sign) < 0:
            match = compiled(_CREDENTIALS).match(text, start)
            if match and _is_password(match["password"], match["user"], match["host"]):
                found.append(match.span("password"))
        start = text.find("://", max(start + 3, at_sign - _REACH))
    return found


def _is_password(password: str, user: str, host: str) -> bool:
    if host == "sha256":  # an image's tag and digest
        return False
    if password == user or compiled(_TEMPLATE).search(password) or is_placeholder(password) or is_sample(password):
        return False
    stands_in = compiled(_STAND_IN).search(password.lower()) is not None
    if len(password) >= (12 if stands_in else 8) and looks_random(password):
        return True
    # A password that a person chose is a secret too, where the host could be a real one.
    return len(password) >= 4 and password.isascii() and not stands_in and not compiled(_SAMPLE_HOST).match(host[:256])

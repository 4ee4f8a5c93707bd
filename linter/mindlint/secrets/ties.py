"""The ways in which a value is tied to the name of a secret: an assignment, a pair, the next line, a sentence.

Each pattern starts after a stem, such as the `KEY` of `API_KEY_PROD`, and says only where a value may be.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.secrets.patterns import compiled, word_set
from mindlint.secrets.values import ASSIGNED, CHARACTER, COMPARED, LITERAL, LOOSE, NEAR, SAID, value_end
from mindlint.secrets.vocabulary import names_another_subject


class Tie(NamedTuple):
    name_end: int
    start: int  # of the value
    end: int
    strength: int  # as in `values.py`
    is_sure: bool = True  # False where the value may belong to another word, as in "key rotation: ..."


_REST_OF_NAME = r"[\w-]{0,30}+"
# Vietnamese puts the qualifier last ("key API"), and any language may add a remark in brackets.
_REMARK = r"(?: (?P<remark>[A-Za-z]{2,10})(?=\**:)| \([^)\n]{1,24}\))?"
_CLOSING = r"""[][)*`"'\\]{0,6}+"""
_TYPE = r"(?:\??:? [\w&' \[<.]{0,16}?(?i:str|string|bytes)\b[]>?]{0,2}(?: \| (?:None|null|undefined))?(?= ?=))?"
# A shell's or Make's default, an operator that gives one, the plain signs, and the full-width colon and equals sign.
_SIGN = r"(?P<sign>:-|\?=|\|\||\?\?|or(?= [\"'])|->|\u2192|===?|[:=|>,]{1,2}|\uff1a|\uff1d|)"
# `SecretStr("...")`, or YAML's tag or anchor.
_WRAPPER = r"(?:[\w.]{1,24}\((?:default ?= ?)?(?=[\"'])|(?:!!|&)[a-z_-]{1,24} )?"
_QUOTES = r"""\*{0,2}\\?(?:[`"']|\u201c|\u300c){0,2}"""
_SCHEME = r"(?P<scheme>(?i:basic|token|bot|api-?key|key) |(?<=ization: )[A-Z][A-Za-z-]{2,15} (?<!Bearer ))?"
_USER = r"(?:[\w.@-]{2,40}+`?(?: / |/(?=[^\s/]*[!@#$%&*]))`?)"  # `admin / ...`
# In `token API_KEY=...` and `secret: password=...`, what follows is another name.
_NOT_A_NAME = r"(?![\w.-]{3,40}+=[^=\s]{8})"
# Something must stand between name and value, or every `key` inside base64 would be a name.
_APART = r"""(?:(?<=[\s:=|>,*`"']|[^\0-~])|(?<=:-))(?![])},;])"""
_ASSIGNMENT = (
    rf"(?P<name>{_REST_OF_NAME}{_REMARK}){_CLOSING}{_TYPE}[ \t]{{0,60}}+{_SIGN}\*{{0,2}}[ \t]{{0,60}}+"
    rf"{_WRAPPER}{_QUOTES}{_SCHEME}(?:{_USER}(?<=[ `]))?{_APART}{_NOT_A_NAME}(?P<value>{CHARACTER}{{6,24}})"
)
_IN_A_BADGE = r"(?:[/.]svg|/badge)(?:\?\S*&|\?)\w*\Z"  # whose token is public

_UNLIKE_A_WORD = r"(?=[!-~]{0,24}?(?:[\d@#$%&]|[a-z][A-Z]))"
# `name: DB_PASSWORD` and then `value: ...`, also in JSON, XML, options, and a variable's `default` in Terraform.
_PAIR = (
    r"""(?:\W{1,40}?(?:type|description|sensitive)\b.{1,80}\n){0,3}?"""
    r"""[\s"',{-]{1,40}+(?i:value|default|body)["']? *[:= ] *["']?"""
)
# The value is alone on its line, which may be in a fence, a list or a YAML block.
_NEXT_LINE = (
    r"(?:[^\n]{0,50}(?::|\uff1a)(?:\*\*| [|>]-?)?|[`*]{0,2}|[^\n.]{1,40}(?=\n+```))"
    r"[ ]{0,4}\n{1,2}(?:[ >]{0,12}+(?:```|~~~)\w{0,12}\n)?"
    rf"""[ \t>]{{0,40}}+(?:[-*] )?[`"']?(?={CHARACTER}++(?<!:)[`"']?[ ]*(?:\n|\Z))"""
)
# "is", "to" and the like in English, Vietnamese (NFC and NFD) and Chinese, and the signs that stand for them.
_VERB = (
    r" (?:is|was|now|to|l\xe0|la\u0300|th\xe0nh|tha\u0300nh)(?![a-z])(?::|\uff1a)?| [-\u2013\u2014] "
    r"|(?:\u662f|\u4e3a|\u70ba|\u6210)\u4e86?(?::|\uff1a)?|(?::|\uff1a| =)\*{0,2}"
)
_PHRASE = r"(?:[^\n,;|=:!?.\u3002\uff0c\uff1a\uff1b]|\.\b){0,60}?"  # it stays within one clause
_SENTENCE = rf"(?P<phrase>{_PHRASE})(?P<verb>{_VERB}) ?{_QUOTES}{_USER}?"
_AT_A_DISTANCE = (
    rf"(?P<name>{_REST_OF_NAME})(?:{_PAIR}|(?P<below>{_NEXT_LINE})|{_SENTENCE}){_NOT_A_NAME}{_UNLIKE_A_WORD}"
)

# English goes on about the same thing only after such a word: "the key for staging", unlike "the key rotation job".
_CONTINUING = word_set("for of on in to at from used that we i you is was has got")
_SETTING = r"(?i)\b(?:(?:re)?set|chang|rotat|updat|default|switch)"
_OTHER_SUBJECTS = word_set(
    "commit sha hash id digest checksum branch file path name run job ticket issue pr request record row session "
    "trace fingerprint nonce salt public"
)
# "... is the", "... as the", and "as" in Vietnamese and Chinese, before a name.
_VALUE_FIRST = (
    rf"""(?<!{CHARACTER})(?P<value>{CHARACTER}{{6,}}+)[`"']? ?"""
    r"(?:[ia]s (?:the|my|our) (?:[\w-]{1,16} ){0,3}|l\xe0m? |la\u0300m? |(?:\u4f5c\u4e3a|\u662f)[^\0-~]{0,6})\Z"
)
_VALUE_FIRST_MARKS = ("s the ", "s my ", "s our ", " l\xe0", " la\u0300", "\u4f5c\u4e3a", "\u662f")
_LONGEST_VALUE_FIRST = 160
_PAIR_BACKWARDS = (
    rf"""(?:- |\{{\s*)"?value"?: ?["']?(?P<value>{CHARACTER}{{6,}}?)["']?,?\s+"?(?:name|key)"?: ?["']?[\w.-]*\Z"""
)
# The first long run of key characters on the name's line, if it stands alone.
_LATER = r"""(?P<phrase>[^\n|]{1,70}?)(?<=[\s`"'(:]|[^\0-~])(?=[\w+/-]{16,}+=*(?:[\s`"'),;]|\.(?!\w)|[^\0-~]|\Z))"""
_ACCOUNT = (
    rf"(?!/[a-z])[^\n,;|=:.\uff1a]{{0,24}}?(?P<sign>:|\uff1a| is| l\xe0| la\u0300|\u662f|)\*{{0,2}} ?`?{_USER}"
    r"""|(?<==)\w{0,30}\(["'][^\s"']{1,64}["'], ?["']"""
)


def ties_of(text: str, stem_start: int, stem_end: int, *, is_account: bool) -> Iterator[Tie]:
    """Where the value of a stem may be, the likeliest first."""
    finders = (
        [_password_of_account] if is_account else [_assignment, _at_a_distance, _value_first, _pair_backwards, _later]
    )
    for find in finders:
        if tie := find(text, stem_start, stem_end):
            yield tie


def _assignment(text: str, stem_start: int, stem_end: int) -> Tie | None:
    """The value right after the name: `API_KEY=...`, `**Password:** ...`, `--token ...`."""
    match = compiled(_ASSIGNMENT).match(text, stem_end)
    if match is None:
        return None
    sign, start = match["sign"], match.start("value")
    # Nearly every match is prose or code, where the value is a plain word.
    if sign != "=" and _is_plain(match["value"]):
        return None
    word = text[max(0, stem_start - 24) : match.end("name")].split()[-1]
    if sign == "=" and compiled(_IN_A_BADGE).search(text, max(0, stem_start - 200), stem_start):
        return None
    is_comparison = sign.startswith(("==", ">")) and not word.lstrip("`").startswith("<")
    if is_comparison:  # only a literal gives anything away
        return _tie(text, match.end("name"), start, COMPARED) if text[start - 1] in "\"'" else None
    if sign == "=" and " " not in text[stem_end:start] and (word.isupper() or ";" in word):
        strength = LITERAL
    elif sign in ("", ",", "|"):
        takes_a_value = word.startswith("--") or "_" in word or word.lower().endswith("bearer") or match["scheme"]
        strength = ASSIGNED if takes_a_value else NEAR
    else:
        strength = ASSIGNED
    tie = _tie(text, match.end("name"), start, strength)._replace(is_sure=not match["remark"])
    brace = text.find("}", start, tie.end) if "${" in word else -1
    return tie._replace(end=brace) if brace >= 0 else tie


def _at_a_distance(text: str, stem_start: int, stem_end: int) -> Tie | None:
    """The value of a pair, on the next line, or later in the sentence."""
    match = compiled(_AT_A_DISTANCE).match(text, stem_end)
    if match is None:
        return None
    phrase = (match["phrase"] or match["below"] or "").partition("\n")[0].rstrip(" :*`|>-\uff1a")
    verb = match["verb"] or ""
    if verb.startswith(" to"):  # "set the token to", unlike "send the token to"
        clause = text[max(0, stem_start - 40) : stem_start].rpartition("\n")[2] + phrase
        if not compiled(_SETTING).search(clause):
            return None
    if names_another_subject(phrase) or (verb.isascii() and not _is_about_the_name(phrase)):
        return None
    # The word after a name may be a part of it, as in "password hash".
    name_end = match.end("name") + len(phrase) - len(phrase.lstrip().partition(" ")[2])
    return _tie(text, name_end, match.end(), SAID if phrase else ASSIGNED)


def _value_first(text: str, stem_start: int, stem_end: int) -> Tie | None:
    """The value in "use ... as the password"."""
    if not any(map(text[max(0, stem_start - 40) : stem_start].__contains__, _VALUE_FIRST_MARKS)):
        return None
    match = compiled(_VALUE_FIRST).search(text, max(0, stem_start - _LONGEST_VALUE_FIRST), stem_start)
    rest = compiled(_REST_OF_NAME).match(text, stem_end)
    return Tie(rest.end(), *match.span("value"), NEAR) if match and rest else None


def _pair_backwards(text: str, stem_start: int, stem_end: int) -> Tie | None:
    """The value of a pair whose `value:` stands before its `name:`."""
    before = max(0, stem_start - _LONGEST_VALUE_FIRST)
    match = "value" in text[before:stem_start] and compiled(_PAIR_BACKWARDS).search(text, before, stem_start)
    rest = compiled(_REST_OF_NAME).match(text, stem_end)
    return Tie(rest.end(), *match.span("value"), ASSIGNED) if match and rest else None


def _later(text: str, stem_start: int, stem_end: int) -> Tie | None:
    """The value in "Rotated the secret; the new one is ...", where no word between names another thing."""
    match = compiled(rf"(?P<name>{_REST_OF_NAME}){_LATER}").match(text, stem_end)
    if match is None or names_another_subject(match["phrase"]):
        return None
    words = {word.removesuffix("s") for word in compiled("[a-z]+").findall(match["phrase"].lower())}
    return None if words & _OTHER_SUBJECTS else _tie(text, match.end("name"), match.end(), LOOSE)


def _password_of_account(text: str, stem_start: int, stem_end: int) -> Tie | None:
    """The password in "login: admin / ..." and in `auth=("admin", "...")`."""
    match = compiled(_ACCOUNT).match(text, stem_end)
    if match is None:
        return None
    tie = _tie(text, stem_end, match.end(), NEAR)
    is_a_list = match["sign"] == "" and text[tie.start : tie.end].isalnum()  # "login page / Dashboard2"
    return tie._replace(strength=COMPARED) if is_a_list else tie


def _tie(text: str, name_end: int, start: int, strength: int) -> Tie:
    return Tie(name_end, start, value_end(text, start), strength)


def _is_plain(value: str) -> bool:
    return (value.islower() or value.istitle()) and not any(map(str.isdigit, value)) and "@" not in value


def _is_about_the_name(phrase: str) -> bool:
    """Whether the words between a name and a value leave the name as the subject."""
    words = phrase.lower().strip("*` ").split()
    if words and words[-1] in _OTHER_SUBJECTS:
        return False
    return len(words) < 2 or not phrase.isascii() or words[0] in _CONTINUING or words[0].startswith("(")

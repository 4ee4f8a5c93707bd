"""Finds a password that a command takes with no name before it: `curl -u`, `mysql -p`, `docker login -p`."""

from mindlint.secrets.names import PASSWORD
from mindlint.secrets.patterns import compiled
from mindlint.secrets.shape import Found

_REACH = 300  # from the program's name to its option
# The rest of one command, which may go on over several lines.
_ARGUMENTS = r"(?:[^\n|;&`]|(?<=\\)\n){0,300}?"
_QUOTE = r"""["']?"""
_USER = r"""["']?[^\s:"']{0,64}+"""


def _option(program: str, option: str) -> str:
    return rf"{program}(?:\.exe)?(?= ){_ARGUMENTS}\s{option}{_QUOTE}"


_REGISTRY_CLIENTS = ("docker", "podman", "buildah", "skopeo", "oras", "registry", "az", "oc", "cf")
_OF_A_REGISTRY = "|".join(f"(?<={name} )" for name in _REGISTRY_CLIENTS)
_ECHO = rf"echo (?:-n )?{_QUOTE}(?=\S{{1,300}}+ ?\|[^\n|]{{0,200}}(?:--password-stdin|--with-token|sudo -S))"
# By a word that marks the command: a pattern from that word to the password.
_COMMANDS = {
    "curl ": _option(
        "curl", rf"(?:-[a-zA-Z]{{0,4}}u ?|--(?:proxy-)?user[ =])(?:{_USER}:(?![\s\"'])|(?=[\"']?[\w-]{{20,}}:))"
    ),
    "twine ": _option("twine", "-p "),
    "mysql": _option(r"mysql\w*", "-p"),
    "mariadb": _option(r"mariadb[\w-]*", "-p"),
    "mongo": _option(r"mongo(?:sh|dump|restore|import|export)?", "-p "),
    "sqlcmd": _option("sqlcmd", "-P ?"),
    "redis-cli": _option("redis-cli", "-a "),
    "sshpass": _option("sshpass", "-p ?"),
    "ldap": _option(r"ldap\w+", "-w "),
    "zip ": _option("zip", "-P "),
    "7z": _option("7z[az]?", "-p"),
    "http": _option("(?<![\\w:])https?", rf"(?:-a|--auth) {_USER}:"),
    "smbclient": _option("smbclient", r"-U [^\s%]{1,64}%"),
    "htpasswd": _option("htpasswd", r"-\w{0,3}b\w{0,3} \S+ \S+ "),
    "gh secret set": _option("gh secret set", "(?:-b|--body) "),
    "login ": f"(?:{_OF_A_REGISTRY})" + _option("login", "-p "),
    "echo ": _ECHO,
    "SecureString ": r"""SecureString (?:-String )?["']""",
}
# One pass over the text for all their options is much faster than one for each word.
_OPTIONS = (
    r"-(?<=\s-)(?:[pPuU]|[awS]\b|[a-zA-Z]{0,4}[ub]\b|-(?:user|proxy-user|password-stdin|with-token|auth|body)|AsPl)"
)


def find_command_passwords(text: str) -> list[Found]:
    leads = (text[max(0, option.start() - _REACH) : option.start()] for option in compiled(_OPTIONS).finditer(text))
    words = {word for lead in leads for word in _COMMANDS if word in lead}
    if not words:
        return []
    from mindlint.secrets.values import ASSIGNED, LITERAL, judge, value_end

    found, done = [], 0
    for start in sorted(match.end() for word in words for match in compiled(_COMMANDS[word]).finditer(text)):
        if start < done:
            continue
        done = value_end(text, start)
        # After a space, a plain word is as likely to be the prose about an option.
        if secret := judge(text, start, done, PASSWORD, ASSIGNED if text[start - 1] == " " else LITERAL):
            found.append(secret)
    return found

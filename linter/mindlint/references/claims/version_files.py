"""The versions that a manifest gives: of the project itself, of its language and tools, and of its dependencies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.syntax.json_tree import parse_json
from mindlint.syntax.values import MalformedError
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

OWN = "version"  # the subject of the project's own version
_NUMBER = r"(?P<number>[0-9]++(?:\.[0-9]++)*+)"
_RANGE = rf"(?P<sign>[\^~=><v ]{{0,4}}+){_NUMBER}"
_VERSION = lazy(rf"(?:(?P<name>[a-z]++)@)?{_RANGE}")
_GO_MODULE = lazy(r"[\w-]++\.[\w.]++/(?:[\w.-]++/)*?(?:go-)?([\w.-]+?)(?:-go)?(?:/v[0-9]++)?")
_KEY = r"(?P<name>[\w@/.-]++)"
_JSON_TABLES = ("dependencies", "devDependencies", "peerDependencies", "require", "require-dev", "catalog", "engines")
_TOML = (
    rf'^{_KEY} = (?:\{{[^\n]{{0,200}}?version = )?"{_RANGE}',
    rf'"{_KEY}(?:\[[\w, -]*+\])? ?(?=[=>~]=){_RANGE}',
)
_GRADLE_JAVA = rf"(?P<name>jvmToolchain|JavaLanguageVersion\.of)\({_NUMBER}"
_LINES: dict[str, tuple[str, ...]] = {
    "go.mod": (rf"^(?:require |\t)?{_KEY} v?{_NUMBER}(?![^\n]*// indirect)", rf"^toolchain (?P<name>go){_NUMBER}"),
    "Cargo.toml": _TOML,
    "pyproject.toml": _TOML,
    "rust-toolchain.toml": _TOML,
    "libs.versions.toml": _TOML,
    "mise.toml": _TOML,
    "requirements.txt": (rf"^{_KEY}(?:\[[\w, -]*+\])? ?{_RANGE}",),
    "pnpm-workspace.yaml": (rf"""^ ++["']?{_KEY}["']?: ["']?{_RANGE}""",),
    "Gemfile": (rf"""^ *+(?:gem ["']|(?=ruby )){_KEY}(?:["'],)? ["']{_RANGE}""",),
    "pom.xml": (rf"<(?P<name>maven\.compiler\.\w++|[\w.-]{{1,80}}?(?=\.version>))(?:\.version)?>{_NUMBER}",),
    **dict.fromkeys(("build.gradle", "build.gradle.kts"), (_GRADLE_JAVA,)),
    ".tool-versions": (rf"^{_KEY} {_NUMBER}",),
    **dict.fromkeys((".nvmrc", ".node-version", ".python-version", ".ruby-version"), (rf"\A(?:v|ruby-)?{_NUMBER}",)),
}
MANIFESTS = ("package.json", "composer.json", *_LINES)
# Keys and files that don't bear the name that people use.
_SUBJECTS = {
    ".nvmrc": "node",
    ".node-version": "node",
    ".python-version": "python",
    ".ruby-version": "ruby",
    "requires-python": "python",
    "rust-version": "rust",
    "channel": "rust",
    "golang": "go",
    "jvmToolchain": "java",
    "JavaLanguageVersion.of": "java",
    "maven.compiler.source": "java",
    "maven.compiler.target": "java",
    "maven.compiler.release": "java",
}
_LEAST_VERSIONS = ("go", "rust-version", "java", "maven.compiler.source", "maven.compiler.release")


class Pin(NamedTuple):
    name: str  # as the manifest has it
    number: str  # empty where the manifest gives no number, as in `workspace:*`
    span: Span  # of the number, or else of the name
    is_floor: bool = False  # the least version that works, rather than the one in use


def pins_in(file_name: str, text: str) -> list[Pin]:
    if file_name.endswith(".json"):
        try:
            return list(_json_pins(text))
        except MalformedError:
            return []
    matches = (match for form in _LINES[file_name] for match in re.finditer(form, text, re.MULTILINE))
    return [_pin(match.groupdict().get("name", file_name), match) for match in matches]


def _pin(name: str, match: re.Match[str]) -> Pin:
    is_floor = ">=" in (match.groupdict().get("sign") or "") or name in _LEAST_VERSIONS
    subject, span = _SUBJECTS.get(name, name), Span(*match.span("number"))
    number = match["number"].removeprefix("1.") if subject == "java" else match["number"]  # Java 8 is written 1.8
    return Pin(subject, number, span._replace(start=span.end - len(number)), is_floor)


def _json_pins(text: str) -> Iterator[Pin]:
    manifest = parse_json(text)
    pairs = [pair for key in (OWN, "packageManager") if (pair := manifest.entry(key))]
    for name in _JSON_TABLES:
        if table := manifest.get(name):
            pairs += table.pairs or ()
    for key, value in pairs:
        match = _VERSION.match(text, value.span.start + 1, value.span.end)
        yield _pin(match["name"] or key.text or "", match) if match else Pin(key.text or "", "", key.span)


def subject_of(words: str) -> str:
    """One spelling for `Next.js` and `next`, or for `Tailwind CSS` and `tailwindcss`."""
    return re.sub(r"[\W_]+", "", words.lower()).removesuffix("js").removesuffix("css")


def subjects_of(name: str) -> set[str]:
    """What prose may call a dependency. `@remix-run/react` is Remix, and not React."""
    parts = re.sub(r"/v[0-9]+$", "", name).split("/")
    short = parts[0].partition("-")[0] if name.startswith("@") else parts[-1]
    return set(map(subject_of, (name, short, module_name(name)))) - {""} if parts[0] != "@types" else set()


def module_name(name: str) -> str:
    """`redis` for the Go module `github.com/redis/go-redis/v9`. Any other name stays as it is."""
    module = _GO_MODULE.fullmatch(name)
    return module[1] if module else name


def pins_by_subject(file_name: str, text: str) -> dict[str, list[Pin]]:
    """A package's own name comes first: beside `typescript`, `@typescript-eslint/parser` is not TypeScript."""
    found: dict[str, list[Pin]] = {}
    for pin in pins_in(file_name, text):
        for subject in subjects_of(pin.name):
            found.setdefault(subject, []).append(pin)
    return {name: [pin for pin in pins if subject_of(pin.name) == name] or pins for name, pins in found.items()}

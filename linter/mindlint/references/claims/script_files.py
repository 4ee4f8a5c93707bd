"""The scripts, targets, recipes and tasks that a manifest defines."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mindlint.errors import LimitError
from mindlint.syntax.json_tree import parse_json
from mindlint.syntax.values import MalformedError, Value
from mindlint.system.paths import base_name
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

ANY = "*"  # in a name, stands for any text
_INDENTED = r"(?P<body>[^\n]*+(?:\n[ \t][^\n]*+)*+)"
_MAKE_RULE = lazy(rf"(?m)^(?P<names>[^\s#:=][^\n#:=]*+)::?+(?!=){_INDENTED}")
_MAKE_VARIABLE = lazy(r"(?m)^(?P<name>\w++) *+[:?+]?=(?P<words>(?:\\\n|[^\n])*+)")
_JUST_RECIPE = lazy(rf"(?m)^(?:(?:alias|mod\??) |@)?(?P<name>[A-Za-z_][\w-]*+){_INDENTED}")
_WORD = lazy(r"\S+")
_COMPUTED = lazy(r"%|\$.*[)}]|\$.*")


class Script(NamedTuple):
    name: str
    span: Span
    body: str  # what it runs


def _entries(table: Value | None, text: str) -> Iterator[Script]:
    for key, value in (table and table.pairs) or ():
        yield Script(key.text or "", key.span, value.text or value.span.of(text))


def _json_scripts(text: str) -> Iterator[Script]:
    manifest = parse_json(text)
    for table in ("scripts", "tasks"):
        yield from _entries(manifest.get(table), text)


def _make_targets(text: str) -> Iterator[Script]:
    for rule in _MAKE_RULE.finditer(text):
        for word in _WORD.finditer(text, *rule.span("names")):
            name = _COMPUTED.sub(ANY, word[0])
            if name != ANY and not name.startswith("."):
                yield Script(name, Span(*word.span()), rule["body"])
    yield from _targets_in_variables(text)


def _targets_in_variables(text: str) -> Iterator[Script]:
    """Those of a rule such as `$(TOOLS):`."""
    variables = {rule["names"].strip("$(){} ") for rule in _MAKE_RULE.finditer(text) if rule["names"][0] == "$"}
    for assignment in _MAKE_VARIABLE.finditer(text):
        if assignment["name"] in variables:
            words = _WORD.finditer(text, *assignment.span("words"))
            yield from (Script(word[0], Span(*word.span()), "") for word in words)


def _just_recipes(text: str) -> Iterator[Script]:
    for recipe in _JUST_RECIPE.finditer(text):
        head = recipe["body"].partition("\n")[0]
        if recipe[0].startswith(("alias ", "mod ", "mod? ")) or ":" in head.partition(":=")[0]:
            yield Script(recipe["name"], Span(*recipe.span("name")), recipe["body"])


def _tasks(text: str) -> Iterator[Script]:
    from mindlint.syntax.yaml_tree import parse_yaml

    manifest = parse_yaml(text)
    tasks = manifest.get("tasks") if manifest else None
    yield from _entries(tasks, text)
    for task in tasks.children() if tasks else ():
        if aliases := task.get("aliases"):
            yield from (Script(alias.text or "", alias.span, "") for alias in aliases.children())


class Runner(NamedTuple):
    noun: str
    manifest: str  # what to call its files
    read: Callable[[str], Iterator[Script]]
    file_names: tuple[str, ...]
    endings: tuple[str, ...] = ()  # of the parts that a manifest includes

    def reads(self, path: str) -> bool:
        return path.endswith(self.endings) or base_name(path).lower() in self.file_names


RUNNERS = {
    "npm": Runner("script", "package.json", _json_scripts, ("package.json", "deno.json")),
    "composer": Runner("script", "composer.json", _json_scripts, ("composer.json",)),
    "make": Runner("target", "Makefile", _make_targets, ("makefile", "gnumakefile"), (".mk", ".make", ".Makefile")),
    "just": Runner("recipe", "justfile", _just_recipes, ("justfile", ".justfile"), (".just",)),
    "task": Runner("task", "Taskfile", _tasks, ("taskfile.yml", "taskfile.yaml", "taskfile.dist.yml")),
}


def scripts_in(runner: str, text: str) -> list[Script]:
    """A manifest that can't be parsed may define anything."""
    try:
        return list(RUNNERS[runner].read(text))
    except (MalformedError, LimitError):
        return [Script(ANY, Span(0, 0), "")]

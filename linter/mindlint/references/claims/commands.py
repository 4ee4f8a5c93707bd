"""Whether the scripts and targets that a file tells its reader to run are in a manifest."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import kept, permanent, query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.headings import headings
from mindlint.references.claims.code_files import is_the_projects_own
from mindlint.references.claims.command_mentions import CommandMention, command_mentions
from mindlint.references.claims.lapse import lapse_of, place_of_loss, successor_of
from mindlint.references.claims.script_files import ANY, RUNNERS, Runner, Script, scripts_in
from mindlint.references.claims.verdict import (
    Cause,
    Verdict,
    commit_of,
    is_asserted,
    is_at_home,
    is_proposed,
    is_untold,
)
from mindlint.scope.new_lines import wants_doubts
from mindlint.system.paths import base_name, parent_of, upward
from mindlint.text.span import Span
from mindlint.text.words import holds_word, nearest

_NEARBY = 300  # characters around a command that may say where it runs


def gone_commands(db: Snapshot, file: File) -> Iterator[Verdict]:
    """Those that a manifest had when they were written, and none has now."""
    for mention in _claimed(db, file):
        verdict = None if manifests_with(db, mention.runner, mention.span.of(file.text)) else _gone(db, file, mention)
        if verdict and is_asserted(file, mention.span) and is_untold(file, verdict):
            yield verdict


def doubted_commands(db: Snapshot, file: File) -> Iterator[Verdict]:
    """Those that no manifest ever had, or only that of a package that the text does not name."""
    for mention in _claimed(db, file):
        verdict = _doubt(db, file, mention) if wants_doubts(db, file, mention.span) else None
        if verdict and is_asserted(file, mention.span) and not is_proposed(file, mention.span):
            yield verdict


def _claimed(db: Snapshot, file: File) -> list[CommandMention]:
    return command_mentions(file) if is_at_home(db, file) else []


def _doubt(db: Snapshot, file: File, mention: CommandMention) -> Verdict | None:
    span, name, runner = mention.span, mention.span.of(file.text), RUNNERS[mention.runner]
    above = {path: names for path, names in _script_names(db, mention.runner).items() if _is_above(runner, path, file)}
    homes = manifests_with(db, mention.runner, name)
    if not above or not above.keys().isdisjoint(homes):
        return None
    if not mention.is_certain and _may_be_a_program(db, mention.runner, name):
        return None
    if homes:
        if mention.is_placed or any(_is_named_near(file, span, path) for path in homes):
            return None
        message = f"{max(above, key=len)} has no {runner.noun} {name}"
        return Verdict(span, message, f"it is in {homes[0]}, whose folder the text does not name", True)
    if _gone(db, file, mention):
        return None
    near = _nearest(name, {each for names in above.values() for each in names})
    return Verdict(span, f"no {runner.manifest} has the {runner.noun} {name}", near and f"the nearest is {near}", True)


@kept
def _may_be_a_program(db: Snapshot, runner: str, name: str) -> bool:
    """Whether a script runs a program of this name, or a dependency is named after it."""
    sign = re.compile(
        rf"""(?:": ?"|&& |npx ){re.escape(name)}[ "]|[@"/-]{re.escape(name)}(?:[/-][\w/-]*+)?": ?"[\^~0-9cw]"""
    )
    homes = manifests_with(db, runner, name)
    if any(
        script.body.partition(" ")[0] != name
        for path in homes
        for script in scripts_of(db, runner, path)
        if script.name == name
    ):
        return False
    return any(sign.search(file.text) for file in map(db.readable, _script_names(db, runner)) if file)


def _is_above(runner: Runner, manifest: str, file: File) -> bool:
    """Whether the manifest serves the file's folder. A part that another includes, such as `docs.mk`, may."""
    return parent_of(manifest) in upward(file.folder) or manifest.endswith(runner.endings)


def _is_named_near(file: File, span: Span, manifest: str) -> bool:
    """Whether the file has the folder's path, or the command's heading or the words around it have its name."""
    folder = parent_of(manifest)
    nearby = file.text[max(span.start - _NEARBY, 0) : min(file.source.line_at(span.start).end, span.end + _NEARBY)]
    above = bisect_left(headings(file), span.start, key=lambda heading: heading.start)
    title = headings(file)[above - 1].title(file) if above else ""
    return folder in file.text or holds_word(f"{title} {nearby}".lower(), base_name(folder).lower())


def _nearest(name: str, names: set[str]) -> str | None:
    longer = sorted((each for each in names if name in each.split(":")), key=lambda each: (len(each), each))
    return longer[0] if longer else nearest(name, names, 0.6)


@kept
def _script_names(db: Snapshot, runner: str) -> dict[str, tuple[str, ...]]:
    """What each manifest defines."""
    paths = (path for path in db.tree.files if RUNNERS[runner].reads(path))
    return {path: tuple(script.name for script in scripts_of(db, runner, path)) for path in paths}


@query
def scripts_of(db: Snapshot, runner: str, path: str) -> list[Script]:
    file = db.readable(path)
    return scripts_in(runner, file.text) if file else []


@query
def manifests_with(db: Snapshot, runner: str, name: str) -> list[str]:
    return [
        path for path, names in _script_names(db, runner).items() if any(defines(runner, each, name) for each in names)
    ]


def defines(runner: str, defined: str, name: str) -> bool:
    """Whether a name in a manifest answers to the name in a command."""
    if ANY in defined:
        return name.startswith(defined.partition(ANY)[0]) and name.endswith(defined.rpartition(ANY)[2])
    if runner == "task":  # `docs:build` is `build` of an included file
        return name == defined or name.endswith(f":{defined}")
    return defined == (name.partition("::")[0] if runner == "just" else name)


@permanent
def _former_manifests(db: Snapshot, commit: str, runner: str, name: str) -> list[str]:
    """Those that had the name, the nearest to the root first."""
    then = db.at(commit)
    paths = sorted(filter(is_the_projects_own, filter(RUNNERS[runner].reads, then.tree.files)), key=len)
    files = filter(None, map(then.readable, paths))
    return [file.path for file in files if name.rpartition(":")[2] in file.text and _script(runner, name, file.text)]


def _script(runner: str, name: str, text: str) -> Script | None:
    scripts = scripts_in(runner, text)
    return next((each for each in scripts if ANY not in each.name and defines(runner, each.name, name)), None)


def _gone(db: Snapshot, file: File, mention: CommandMention) -> Verdict | None:
    span, runner = mention.span, mention.runner
    name, commit = span.of(file.text), commit_of(db, file, span)
    if not commit or not (paths := _former_manifests(db, commit, runner, name)):
        return None
    path = next(
        (path for path in paths if mention.is_placed and "/" in path and _is_named_near(file, span, path)), paths[0]
    )
    lapse = lapse_of(db, commit, path, lambda text: _script(runner, name, text) is not None)
    old = _script(runner, name, lapse.old_text)
    if old and not mention.is_certain and old.body.partition(" ")[0] == name:
        return None  # `yarn tsc` runs the program as it ran the script
    before, after = ({each.name: each.body for each in scripts_in(runner, text)} for text in lapse[2:])
    successor = successor_of(name, before, after)
    message = f"no {RUNNERS[runner].manifest} has the {RUNNERS[runner].noun} {name} any more"
    if renamed := next((each for each in scripts_of(db, runner, lapse.path) if each.name == successor), None):
        cause = Cause(lapse.path, renamed.span, "it was renamed here")
        return Verdict(span, message, f"it became {successor}{lapse.when}, in {lapse.path}", False, successor, cause)
    cause_of_loss = place_of_loss(db, lapse, old and old.span)
    return Verdict(span, message, f"it was removed from {path}{lapse.when}", False, cause=cause_of_loss)

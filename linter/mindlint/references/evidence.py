"""Whether a path that resolves nowhere is dead. Most are outputs, examples or plans, so it takes evidence."""

from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import own_folders
from mindlint.markdown.path_text import has_extension, is_stand_in
from mindlint.references.mentions import IN_PROSE, IN_SHELL
from mindlint.references.path_mentions import PathMention, path_mentions
from mindlint.references.reference import Reference
from mindlint.references.resolver import deleted_ending_with, is_common_name, tail_of
from mindlint.references.spelling import is_within
from mindlint.references.successors import renamed_to, successor
from mindlint.references.suggestions import (
    Suggestion,
    from_history,
    likely_meant,
    misspelling,
    nearly_named,
    spelled_otherwise,
)
from mindlint.references.trees import TreeEntry
from mindlint.references.witnesses import has_witness
from mindlint.references.wording import (
    follows_from_another,
    is_a_listed_resource,
    is_example,
    is_hedged,
    is_in_a_log,
    is_in_a_sample,
    is_named_nearby,
    is_optional,
    is_out_of_the_text,
    is_under_examples,
    owner_named_before,
    tells_of_the_past,
    tells_to_use,
    tells_to_write,
)
from mindlint.scope.audience import Audience, audience_of
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role, skill_folder
from mindlint.system.paths import is_markdown, joined, relative, upward
from mindlint.text.lazy import lazy

_SKILL_RESOURCE = lazy(r"(?:references|assets|scripts)/.*[^/]")
_MOST_NAMESAKES = 8
_FEWEST_KNOWN = 3
_SHARE_OF_A_TRUE_TREE = 0.75
_GENERATED = lazy(r"(?:^|/)_*generated_*(?:/|$)|\.generated\.\w+$")


class Dead(NamedTuple):
    path: str  # from the root
    suggestion: Suggestion
    is_certain: bool  # enough so for an error


def is_no_pointer(db: Snapshot, reference: Reference, path: str) -> bool:
    """Whether nobody is meant to find the missing `path`. Links, paths and globs share these judgements."""
    file, span = reference.file, reference.span
    return is_out_of_the_text(file, span) or db.tree.is_out_of_sight(path) or _is_generated(db, file, path)


def _is_generated(db: Snapshot, file: File, path: str) -> bool:
    """Whether git ignores it, and not just with the folder that the file itself is in. Or its name says so."""
    if not db.tree.is_ignored(path):
        return _GENERATED.search(path) is not None and not successor(db, path)
    shared_folder = next(folder for folder in upward(file.folder) if is_within(path, folder))
    is_lost_memory = role_of(db, file.path) == Role.MEMORY and is_markdown(path)
    return not is_lost_memory and not (shared_folder and is_markdown(path) and db.tree.is_ignored(shared_folder))


def is_excused(db: Snapshot, reference: Reference, path: str) -> bool:
    """Whether the text gives a reason for `path` to be missing."""
    file, span = reference.file, reference.span
    return (
        tells_of_the_past(file, span)
        or is_optional(file, span)
        or is_in_a_sample(file, span)
        or _is_in_the_users_project(db, file, path)
        or is_no_pointer(db, reference, path)
        or _comes_and_goes(db, path)
    )


def _comes_and_goes(db: Snapshot, path: str) -> bool:
    """Git keeps no empty folder, so one that holds work in flight is missing whenever there is none."""
    is_missing_folder = not has_extension(path) and not db.tree.exists(path)
    return is_missing_folder and db.history.times_emptied(path) > 1 and not successor(db, path)


def may_be_made_up(reference: Reference) -> bool:
    """Whether the text gives the path as an example, or as something to create."""
    file, span = reference.file, reference.span
    is_made_up = is_stand_in(reference.written) or is_example(file, span) or follows_from_another(file, span)
    return is_made_up or tells_to_write(file, span)


def _is_in_the_users_project(db: Snapshot, file: File, path: str) -> bool:
    """A plugin's agent that names `.claude/settings.json` means the project that it is installed in."""
    is_shipped = role_of(db, file.path) == Role.INSTRUCTION and audience_of(db, file.path) == Audience.SHIPPED
    return is_shipped and path.partition("/")[0] in own_folders() and not path.startswith(".github/")


def dead_path(db: Snapshot, mention: PathMention, *, with_history: bool = True) -> Dead | None:
    resolution = mention.resolve(db)
    if resolution.state == "unjudged" or (mention.is_bare_name and is_common_name(mention.written)):
        return None
    if resolution.state != "missing":
        dead = (_moved_out_of_reach(db, mention) or _left_the_package(db, mention)) if with_history else None
    else:
        dead = (
            (with_history and (_deleted(db, mention) or _deleted_tail(db, mention)))
            or _misspelled(db, mention)
            or _not_shipped(db, mention)
        )
    if not dead or is_excused(db, mention, dead.path) or names_the_successor(db, mention, dead.path):
        return None
    return dead


def dead_entry(db: Snapshot, entry: TreeEntry) -> Dead | None:
    """Like `dead_path`, for an entry of a directory tree."""
    state, path, _ = entry.resolve(db)
    audience = audience_of(db, entry.file.path)
    if state != "missing" or is_a_sample_tree(db, entry):
        return None
    dead = None
    if fate := from_history(db, path):
        if speaks_of_this_project(db, entry.file, path) and has_witness(db, entry, path):
            dead = Dead(path, fate, is_certain=audience != Audience.SHIPPED and _is_plainly_said(entry))
        elif fate.proven and audience != Audience.SHIPPED:
            dead = _unwitnessed(path, fate)
    elif real := spelled_otherwise(db, path):
        dead = Dead(path, misspelling(path, real), is_certain=False)
    elif audience == Audience.OWN and fits_its_folder(db, entry, path) and not may_be_made_up(entry):
        near = nearly_named(db, path)
        advice = misspelling(path, near) if near else Suggestion(f"most of this tree exists, but {path} never has")
        dead = Dead(path, advice, is_certain=False)
    return None if not dead or is_excused(db, entry, path) else dead


def is_a_sample_tree(db: Snapshot, entry: TreeEntry) -> bool:
    """Whether it is shown as an example, or is a skill's idea of any project, and fits this one in part by chance."""
    is_generic = audience_of(db, entry.file.path) != Audience.OWN and entry.share_known < _SHARE_OF_A_TRUE_TREE
    return is_generic or is_under_examples(entry.file, entry.span)


def fits_its_folder(db: Snapshot, entry: TreeEntry, path: str) -> bool:
    """Whether the tree is of the project as it is, and the entry's folder holds such files."""
    folder, _, name = path.rpartition("/")
    stem, _, extension = name.rpartition(".")
    is_plausible = bool(stem) and 2 * entry.share_found >= 1 and extension in _extensions_in(db, folder)
    # A tree may leave out a level, and then the file is further down.
    return (
        is_plausible and not db.history.unavailable and not any(is_within(p, folder) for p in db.tree.ending_with(name))
    )


@query
def _extensions_in(db: Snapshot, folder: str) -> set[str]:
    return {name.rpartition(".")[2] for name in db.tree.names_in(folder)}


def _deleted(db: Snapshot, mention: PathMention) -> Dead | None:
    """The path was there, from the file's folder or one above it."""
    once_held = [(path, fate) for _, path in mention.readings(db) if (fate := from_history(db, path))]
    for path, fate in once_held:
        is_beside_it = path.rpartition("/")[0] == mention.file.folder and role_of(db, mention.file.path) != Role.DOC
        if mention.is_bare_name and not is_beside_it and not speaks_of_this_project(db, mention.file, path):
            continue
        if has_witness(db, mention, path):
            return _witnessed(db, mention, path, fate)
    if not mention.is_bare_name and (mention.variable or audience_of(db, mention.file.path) != Audience.SHIPPED):
        renamed = (_unwitnessed(path, fate) for path, fate in once_held if fate.proven)
        return next((dead for dead in renamed if not tells_to_write(mention.file, mention.span)), None)
    return None


def _witnessed(db: Snapshot, mention: PathMention, path: str, fate: Suggestion) -> Dead | None:
    """It was there when it was named. That may yet be chance: it is an output, or a place in any user's project."""
    file, span = mention.file, mention.span
    is_ours = bool(mention.variable) or _is_beside(file, path) or speaks_of_this_project(db, file, path)
    is_a_convention = path.startswith(".") and not has_extension(path.rstrip("/"))
    is_an_output = not fate.path and tells_to_write(file, span)
    if (is_a_convention and not is_ours) or (is_an_output and has_extension(path)):
        return None
    may_be_made_again = is_an_output or (is_a_convention and not fate.proven)
    if path.startswith(".") and audience_of(db, file.path) == Audience.SHIPPED:
        is_ours = _is_beside(file, path)  # its users may keep the same in their own dot folders
    return Dead(path, fate, is_ours and not (mention.is_bare_name or may_be_made_again) and _is_plainly_said(mention))


def _is_plainly_said(reference: Reference) -> bool:
    """Whether nothing around it hints that it is an example, or of another time. It takes that for an error."""
    return not any(hints(reference.file, reference.span) for hints in (is_example, is_in_a_log, is_hedged))


def _is_beside(file: File, path: str) -> bool:
    """Whether both are in one top folder, as the parts of a plugin or a package are."""
    return bool(file.folder) and is_within(path, file.folder.partition("/")[0])


def _unwitnessed(path: str, fate: Suggestion) -> Dead:
    """Git shows the rename, but nothing shows that the line ever meant that file. So no fix is safe."""
    return Dead(path, fate._replace(proven=False), is_certain=False)


def _deleted_tail(db: Snapshot, mention: PathMention) -> Dead | None:
    """The path was the end of just one longer path."""
    if role_of(db, mention.file.path) != Role.INSTRUCTION:
        return None
    if not has_extension(mention.written) and audience_of(db, mention.file.path) != Audience.OWN:
        return None  # many projects have a `src/models/` somewhere
    meant = next((path for path in former_paths(db, mention) if has_witness(db, mention, path)), None)
    if not meant or may_be_made_up(mention) or not speaks_of_this_project(db, mention.file, meant):
        return None
    fate = from_history(db, meant)
    return fate and Dead(meant, fate, is_certain=False)


def former_paths(db: Snapshot, mention: PathMention) -> list[str]:
    """The deleted paths that end as the mention does, if they are all one file's.

    Several files of one name are a kind of file, such as each feature's notes.
    """
    once_held = [] if mention.is_anchored else deleted_ending_with(db, tail_of(mention.written))
    if len(once_held) > _MOST_NAMESAKES or sum(renamed_to(db, path) not in once_held for path in once_held) > 1:
        return []
    return once_held


def _moved_out_of_reach(db: Snapshot, mention: PathMention) -> Dead | None:
    """The path was there from the file's folder, and is now only the end of some other path."""
    readings = mention.readings(db)
    if mention.is_bare_name or mention.is_anchored or any(db.tree.exists(path) for _, path in readings):
        return None
    if role_of(db, mention.file.path) != Role.INSTRUCTION:
        return None
    for base, path in readings:
        fate = from_history(db, path)
        is_its_own = base == mention.file.folder != ""
        if fate and (fate.proven or is_its_own) and has_witness(db, mention, path):
            return Dead(path, fate, is_certain=False)
    return None


def _left_the_package(db: Snapshot, mention: PathMention) -> Dead | None:
    """A folder's own instructions name one of its files, and only other folders have that name now."""
    folder, name = mention.file.folder, mention.written
    if not (
        mention.is_bare_name and has_extension(name) and mention.file.name in ("CLAUDE.md", "AGENTS.md") and folder
    ):
        return None
    if any(is_within(path, folder) for path in db.tree.ending_with(name)):
        return None
    if any(db.tree.exists(path) for _, path in mention.readings(db)):
        return None
    once_held = [path for path in deleted_ending_with(db, name) if is_within(path, folder)]
    if len(once_held) != 1 or not has_witness(db, mention, once_held[0]) or may_be_made_up(mention):
        return None
    fate = from_history(db, once_held[0])
    return fate and Dead(once_held[0], fate._replace(proven=False), is_certain=False)


def speaks_of_this_project(db: Snapshot, file: File, path: str) -> bool:
    """Whether the file is at home here, means a part of its own skill, or shows it by its other paths."""
    if audience_of(db, file.path) != Audience.SHIPPED:
        return True
    skill = skill_folder(file.path, db.tree.exists)
    return bool(skill and is_within(path, skill)) or _mostly_names_our_files(db, file)


@query
def _mostly_names_our_files(db: Snapshot, file: File) -> bool:
    """Whether most of the files that it gives from the root are here, or have been."""
    paths = {path for path in _mentioned(file) if "/" in path and has_extension(path)}
    ours = sum(db.tree.exists(path) or db.history.deletion(path) is not None for path in paths)
    return ours >= _FEWEST_KNOWN and 2 * ours > len(paths)


def _misspelled(db: Snapshot, mention: PathMention) -> Dead | None:
    if "/" not in tail_of(mention.written) and not mention.variable:
        return None
    for base, path in mention.readings(db):
        if real := spelled_otherwise(db, path):
            if relative(real, base) in _mentioned(mention.file) and mention.form != IN_PROSE:
                return None  # a list of the spellings to try
            if real.lower() != path.lower() and not has_extension(path) and not mention.written.endswith("/"):
                return None  # a package or an image is often named so after its folder
        elif mention.form == IN_PROSE or not (real := nearly_named(db, path)):
            continue
        return None if may_be_made_up(mention) else Dead(path, misspelling(path, real), is_certain=False)
    return None


@query
def _mentioned(file: File) -> set[str]:
    return {tail_of(mention.written) for mention in path_mentions(file)}


def _not_shipped(db: Snapshot, mention: PathMention) -> Dead | None:
    """A skill tells the agent to use a resource of its own that it does not have."""
    file, resource = mention.file, mention.written.removeprefix("./")
    if not _SKILL_RESOURCE.fullmatch(resource) or not has_extension(resource):
        return None
    skill = skill_folder(file.path, db.tree.exists)
    path = None if skill is None else joined(skill, resource)
    if skill is None or not path or (skill, path) not in mention.readings(db) or may_be_made_up(mention):
        return None
    if (owner := owner_named_before(file, mention.span)) and owner != skill.rpartition("/")[2]:
        return None
    # A command in a shell fence says "run". Elsewhere than in a skill that ships scripts, it may be a sample.
    has_folder = db.tree.is_folder(joined(skill, resource.partition("/")[0]) or "")
    is_run = mention.form == IN_SHELL and has_folder and file.name == "SKILL.md"
    is_listed = file.name == "SKILL.md" and is_a_listed_resource(file, mention.span)
    if not (is_run or is_listed or mention.variable or tells_to_use(file, mention.span)):
        return None
    if any(resource in _outputs(other) for other in (file, db.readable(f"{skill}/SKILL.md".lstrip("/"))) if other):
        return None
    # A skill that ships no scripts may mean those of the project that it works in.
    is_its_own = has_folder or is_listed or bool(mention.variable) or not resource.startswith("scripts/")
    near = None if is_its_own else likely_meant(db, path)
    advice = near or Suggestion(f"the skill tells the agent to use it, and has no {path}")
    return Dead(path, advice, is_its_own and _is_plainly_said(mention))


@query
def _outputs(file: File) -> set[str]:
    """The skill's resources that a file says to write."""
    resources = ((_SKILL_RESOURCE.search(mention.written), mention) for mention in path_mentions(file))
    return {resource[0] for resource, mention in resources if resource and tells_to_write(file, mention.span)}


def names_the_successor(db: Snapshot, mention: PathMention, path: str) -> bool:
    """Whether the line also names the new path, and so is about the change itself."""
    now = successor(db, path)
    edits = mention.respell(db, now.path) if now else None
    return bool(edits and is_named_nearby(mention.file, mention.span, edits[0].text))

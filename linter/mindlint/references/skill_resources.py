"""A file that a skill tells the agent to use, and does not ship."""

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import has_extension
from mindlint.references.evidence import Dead
from mindlint.references.excuses import is_plainly_said, may_be_made_up
from mindlint.references.mentions import IN_SHELL
from mindlint.references.path_mentions import PathMention, path_mentions
from mindlint.references.suggestions import Suggestion, likely_meant
from mindlint.references.wording import is_a_listed_resource, owner_named_before, tells_to_use, tells_to_write
from mindlint.scope.roles import skill_folder
from mindlint.system.paths import base_name, joined, path_in
from mindlint.text.lazy import lazy

_SKILL_RESOURCE = lazy(r"(?:references|assets|scripts)/.*[^/]")


def not_shipped(db: Snapshot, mention: PathMention) -> Dead | None:
    """A skill tells the agent to use a resource of its own that it does not have."""
    file, resource = mention.file, mention.written.removeprefix("./")
    if not _SKILL_RESOURCE.fullmatch(resource) or not has_extension(resource):
        return None
    skill = skill_folder(file.path, db.tree.exists)
    path = None if skill is None else joined(skill, resource)
    if skill is None or not path or (skill, path) not in mention.readings(db) or may_be_made_up(mention):
        return None
    if (owner := owner_named_before(file, mention.span)) and owner != base_name(skill):
        return None
    # A command in a shell fence says "run". Elsewhere than in a skill that ships scripts, it may be a sample.
    has_folder = db.tree.is_folder(joined(skill, resource.partition("/")[0]) or "")
    is_run = mention.form == IN_SHELL and has_folder and file.name == "SKILL.md"
    is_listed = file.name == "SKILL.md" and is_a_listed_resource(file, mention.span)
    if not (is_run or is_listed or mention.variable or tells_to_use(file, mention.span)):
        return None
    if any(resource in _outputs(other) for other in (file, db.readable(path_in(skill, "SKILL.md"))) if other):
        return None
    # A skill that ships no scripts may mean those of the project that it works in.
    is_its_own = has_folder or is_listed or bool(mention.variable) or not resource.startswith("scripts/")
    near = None if is_its_own else likely_meant(db, path)
    advice = near or Suggestion(f"the skill tells the agent to use it, and has no {path}")
    return Dead(path, advice, is_its_own and is_plainly_said(mention))


@query
def _outputs(file: File) -> set[str]:
    """The skill's resources that a file says to write."""
    resources = ((_SKILL_RESOURCE.search(mention.written), mention) for mention in path_mentions(file))
    return {resource[0] for resource, mention in resources if resource and tells_to_write(file, mention.span)}

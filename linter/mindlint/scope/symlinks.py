"""The other names that symlinks give to markdown files, and the symlinks that lead nowhere."""

from mindlint.db.query import kept
from mindlint.db.snapshot import Snapshot
from mindlint.scope.roles import may_have_a_role
from mindlint.system.harness_index import may_be_in_a_table
from mindlint.system.paths import base_name, is_markdown


@kept
def other_names(db: Snapshot) -> dict[str, list[str]]:
    """For each markdown file that a symlink leads to, the paths under which an agent meets it."""
    tree = db.tree
    names: dict[str, list[str]] = {}
    for path in tree.files:
        if _may_be_agent_link(path) and (node := tree.find(path)) and node.path != path:
            if node.kind == "file":
                names.setdefault(node.path, []).append(path)
            elif node.kind == "folder" and not path.startswith(node.path):
                for real in filter(is_markdown, tree.walk(node.path)):
                    names.setdefault(real, []).append(path + real[len(node.path) :])
    return names


def _may_be_agent_link(path: str) -> bool:
    """Whether the name is that of markdown, or of a folder in or under a dot folder."""
    return is_markdown(path) or ("." not in base_name(path)[1:] and "/." in f"/{path}")


def is_dangling(db: Snapshot, path: str) -> bool:
    """Whether this is a symlink to nothing that may have led to agent files or to a harness's config."""
    may_matter = _may_be_agent_link(path) or (may_have_a_role(path) and may_be_in_a_table(path))
    return may_matter and not db.tree.exists(path) and db.tree.link_target(path) is not None


@kept
def dangling_links(db: Snapshot) -> list[str]:
    return [path for path in db.tree.files if is_dangling(db, path)]


def spellings(db: Snapshot, path: str) -> list[str]:
    """The real path, and then the other names of the file."""
    return [path, *other_names(db).get(path, ())]

"""Skills that `npx skills` has copied in from other repositories. An edit to one is lost at its next update."""

from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot

_LOCK_FILE = "skills-lock.json"


def is_installed(db: Snapshot, skill: str) -> bool:
    """Whether this skill's folder lies in a harness's own, and the lock file beside that lists it."""
    parts = skill.split("/")
    in_own_folder = len(parts) > 2 and parts[-2] == "skills" and parts[-3].startswith(".")
    return in_own_folder and parts[-1] in _locked_names(db, "/".join([*parts[:-3], _LOCK_FILE]))


@query
def _locked_names(db: Snapshot, path: str) -> set[str | None]:
    if not (file := db.readable(path)):
        return set()
    from mindlint.scope.harness_settings import leniently_parsed

    skills = leniently_parsed(file).get("skills")
    sources = ((name, entry.get("sourceType")) for name, entry in (skills.pairs if skills else None) or ())
    return {name.text for name, source in sources if source and source.text != "local"}

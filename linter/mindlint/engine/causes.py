"""The place in a change that made a line false, where that is not the line itself."""

from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic


def with_its_cause(db: Snapshot, base: str, path: str, found: Diagnostic) -> Diagnostic:
    causes = [place for place in found.related if place.path != found.path and db.differs_from(base, place.path)]
    return found._replace(broken_at=causes[0]) if causes else found

"""What `agent/config` and `ref/hook` share: the finding for a path that is gone."""

from mindlint.db.snapshot import Snapshot
from mindlint.references.config_paths import ConfigPath
from mindlint.references.configs import ConfigSection
from mindlint.references.suggestions import likely_meant
from mindlint.rules.base import Finding, Related
from mindlint.rules.ref._pointing import with_suggestion


def missing_path(db: Snapshot, reference: ConfigPath, what: str, harm: str) -> Finding | None:
    """`what` says whose path it is, and `harm` is the advice where nothing is known of it."""
    if reference.resolve(db).state != "missing":
        return None
    finding = Finding(reference.span, f"{what} {reference.path} does not exist", harm)
    meant = likely_meant(db, reference.path)
    return with_suggestion(db, finding, reference, reference.path, meant) if meant else finding


def placed(section: ConfigSection, finding: Finding) -> Finding:
    """A finding in a file that only a manifest names is shown at that name, since the file is not checked itself."""
    if not section.named_by:
        return finding
    there = Related(section.file, finding.span, "it is written here")
    key = f"{section.file.path} {finding.span.of(section.file.text)}"
    message = f"in {section.file.path}, {finding.message}"
    return finding._replace(span=section.named_by.span, message=message, fix=None, related=(there,), key=key)

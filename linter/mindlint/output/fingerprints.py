"""What the CI formats share: an identity for each finding that survives moved lines, and its full text."""

from collections import Counter
from collections.abc import Iterator

from mindlint.engine.baseline import Entry, entry_of
from mindlint.engine.diagnostic import Diagnostic
from mindlint.text.digest import digest


def fingerprinted(diagnostics: list[Diagnostic]) -> Iterator[tuple[Diagnostic, str]]:
    seen: Counter[Entry] = Counter()
    for diagnostic in diagnostics:
        seen[entry := entry_of(diagnostic)] += 1
        yield diagnostic, digest("\0".join([*entry, str(seen[entry])]))


def full_message(diagnostic: Diagnostic) -> str:
    return diagnostic.message + (f" ({diagnostic.help})" if diagnostic.help else "")

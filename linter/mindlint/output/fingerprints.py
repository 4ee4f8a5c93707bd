"""What the CI formats share: an identity for each finding that survives moved lines, and its full text."""

from collections import Counter
from collections.abc import Iterator

from mindlint.engine.diagnostic import Diagnostic, Entry, Location, entry_of
from mindlint.text.digest import digest


def with_echoes(diagnostics: list[Diagnostic]) -> Iterator[Diagnostic]:
    """Each finding, and again where the change broke it: a pull request shows only what is on its own lines."""
    for found in diagnostics:
        yield found
        if cause := found.broken_at:
            yield found._replace(
                path=cause.path,
                range=cause.range,
                message=f"this change makes {found.path}:{found.range.line} false: {found.message}",
                related=(Location(found.path, found.range, "the line to mend"),),
                key=f"{found.path} {found.key}",
                broken_at=None,
            )


def fingerprinted(diagnostics: list[Diagnostic]) -> Iterator[tuple[Diagnostic, str]]:
    seen: Counter[Entry] = Counter()
    for diagnostic in with_echoes(diagnostics):
        seen[entry := entry_of(diagnostic)] += 1
        yield diagnostic, digest("\0".join([*entry, str(seen[entry])]))


def full_message(diagnostic: Diagnostic) -> str:
    return diagnostic.message + (f" ({diagnostic.help})" if diagnostic.help else "")

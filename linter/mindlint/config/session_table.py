"""The config's `[session]` table."""

from typing import Annotated

from msgspec import Meta

from mindlint.config.table import Table, Text, Words

_Numbered = Annotated[str, Meta(pattern="<N>", description="`<N>` stands for the session's number.")]
_ByRole = Annotated[str, Meta(pattern="<role>", description="A role's diary; `<role>` stands for its name.")]


class SessionTable(Table):
    """Where session files are, and the words in them. A key that is given replaces its default."""

    folder: _Numbered | None = None
    mind: Text | None = None
    context: Text | None = None
    pause: Words | None = None
    end: Words | None = None
    budget: Text | None = None
    template: Text | None = None
    ledger: Text | None = None
    diary: _ByRole | None = None
    owner: Words | None = None
    labels: Words | None = None
    carry_labels: Words | None = None
    settled_labels: Words | None = None
    empty: Words | None = None
    mask: Words | None = None
    compacted: Words | None = None

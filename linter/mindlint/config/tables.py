"""The config file's format. msgspec checks a file against these types, and the JSON Schema is made from them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from mindlint.config.session_table import SessionTable
from mindlint.config.table import Table, Text, Words

Level = Literal["error", "warning", "info", "off"]
UnitKind = Literal["h1", "h2", "h3", "h4", "h5", "h6", "heading", "item", "task", "file"]
_Globs = Annotated[list[Text], Meta(min_length=1, description="Gitignore-style globs, from the root.")]
_Rules = Annotated[dict[str, Level], Meta(description="A level for each rule or family.")]
_Pattern = Annotated[str, Meta(min_length=1, description="A pattern for Python's `regex` package.")]
_Limit = Annotated[float, Meta(gt=0)] | Annotated[str, Meta(pattern="::", description="FILE :: key")]


class Override(Table):
    """Another role or other levels for some files. Later tables win."""

    files: _Globs
    role: Literal["instruction", "memory", "script", "doc", "record", "template"] | None = None
    rules: _Rules = {}


class PackTable(Table):
    """A set of prompts, plan items or tasks that share a shape."""

    preset: Literal["spec-kit"] | None = None
    name: str = ""
    files: _Globs = []
    unit: UnitKind = "heading"
    id: _Pattern | None = None
    ids: Literal["per-pack", "per-file"] = "per-pack"
    fields: list[Words] = []
    may_be_empty: list[Text] = []
    labels: dict[str, Annotated[list[Text], Meta(min_length=1)]] = {}
    depends: list[Text] = []
    before: list[Text] = []
    external: Annotated[list[Text], Meta(description="Ids that units may name, though no unit has them.")] | None = None
    include: Text | None = None
    index: Text | None = None
    agree: Annotated[list[Text], Meta(description="Columns of the index that each unit's field must open with.")] = []
    done: Annotated[list[Text], Meta(description="Marks of a finished unit, in its heading or its index row.")] = []
    max_age: dict[str, Annotated[int, Meta(ge=0, description="Days.")]] = {}
    boundary: Text | None = None
    only: Annotated[list[Text], Meta(description="The only rules or families that these files get.")] = []


class SourceTable(Table):
    """One of: the `count` of some files, their `names`, or a `file` with a `pattern`."""

    count: _Globs | None = None
    names: _Globs | None = None
    file: Text | None = None
    pattern: _Pattern | None = None


class ConstantTable(Table):
    """A value with one home, and the files that may mention it."""

    name: Text
    source: Annotated[str, Meta(pattern="::", description="FILE :: key")] | SourceTable
    files: _Globs | None = None
    mentions: list[_Pattern] = []
    copies: Literal["allow", "forbid"] = "allow"


class FenceTable(Table):
    """A team's own hard stop, reported as `fence/<name>`. It has one of `forbid`, `require` and `exists`."""

    name: Annotated[str, Meta(pattern=r"^[^\s,/]+$")]
    files: _Globs
    forbid: _Pattern | None = None
    require: _Pattern | None = None
    message: str = ""
    where: Literal["text", "prose", "code"] = field(name="in", default="text")
    severity: Literal["error", "warning", "info"] = "error"
    exists: _Pattern | None = None


class BudgetTable(Table):
    """The most that each of these files may hold."""

    files: _Globs
    lines: _Limit | None = None
    kb: _Limit | None = None


class TopTable(Table):
    """Settings for mindlint."""

    all: Annotated[bool, Meta(description="Check all markdown, not only agent files.")] = False
    exclude: Annotated[list[Text], Meta(description="Globs for files to leave out.")] = []
    ascii: Annotated[list[Text], Meta(description="Globs for files that must be pure ASCII.")] | None = None
    rules: _Rules = {}
    override: list[Override] = []
    session: SessionTable = field(default_factory=SessionTable)
    pack: list[PackTable] = []
    constant: list[ConstantTable] = []
    fence: list[FenceTable] = []
    budget: list[BudgetTable] = []

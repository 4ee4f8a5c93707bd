"""The config file's format. msgspec checks a file against these types, and the JSON Schema is made from them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Level = Literal["error", "warning", "info", "off"]
_Text = Annotated[str, Meta(min_length=1)]
_Globs = Annotated[list[_Text], Meta(min_length=1, description="Gitignore-style globs, from the root.")]
_Rules = Annotated[dict[str, Level], Meta(description="A level for each rule or family.")]
_Pattern = Annotated[str, Meta(min_length=1, description="A pattern for Python's `regex` package.")]
_Words = _Text | Annotated[list[_Text], Meta(min_length=1)]
_Limit = Annotated[float, Meta(gt=0)] | Annotated[str, Meta(pattern="::", description="FILE :: key")]
_Numbered = Annotated[str, Meta(pattern="<N>", description="`<N>` stands for the session's number.")]


class _Table(Struct, forbid_unknown_fields=True, rename="kebab"):
    pass


class Override(_Table):
    """Another role or other levels for some files. Later tables win."""

    files: _Globs
    role: Literal["instruction", "memory", "script", "doc", "record", "template"] | None = None
    rules: _Rules = {}


class SessionTable(_Table):
    """Where session files are, and the words in them. A key that is given replaces its default."""

    folder: _Numbered | None = None
    mind: _Text | None = None
    context: _Text | None = None
    pause: _Words | None = None
    end: _Words | None = None
    budget: _Text | None = None
    template: _Text | None = None
    ledger: _Text | None = None
    owner: _Words | None = None
    labels: _Words | None = None
    carry_labels: _Words | None = None
    empty: _Words | None = None
    mask: _Words | None = None
    compacted: _Words | None = None


class PackTable(_Table):
    """A set of prompts, plan items or tasks that share a shape."""

    preset: Literal["spec-kit"] | None = None
    name: str = ""
    files: _Globs = []
    unit: Literal["h1", "h2", "h3", "h4", "h5", "h6", "heading", "item", "task", "file"] = "heading"
    id: _Pattern | None = None
    ids: Literal["per-pack", "per-file"] = "per-pack"
    fields: list[_Words] = []
    may_be_empty: list[_Text] = []
    labels: dict[str, Annotated[list[_Text], Meta(min_length=1)]] = {}
    depends: list[_Text] = []
    before: list[_Text] = []
    include: _Text | None = None
    index: _Text | None = None
    max_age: dict[str, Annotated[int, Meta(ge=0, description="Days.")]] = {}
    boundary: _Text | None = None
    only: Annotated[list[_Text], Meta(description="The only rules or families that these files get.")] = []


class SourceTable(_Table):
    """Either `count`, or `file` with `pattern`."""

    count: _Globs | None = None
    file: _Text | None = None
    pattern: _Pattern | None = None


class ConstantTable(_Table):
    """A value with one home, and the files that may mention it."""

    name: _Text
    source: Annotated[str, Meta(pattern="::", description="FILE :: key")] | SourceTable
    files: _Globs | None = None
    mentions: list[_Pattern] = []
    copies: Literal["allow", "forbid"] = "allow"


class FenceTable(_Table):
    """A team's own hard stop, reported as `fence/<name>`. It has either `forbid` or `require`."""

    name: Annotated[str, Meta(pattern=r"^[^\s,/]+$")]
    files: _Globs
    forbid: _Pattern | None = None
    require: _Pattern | None = None
    message: str = ""
    where: Literal["text", "prose", "code"] = field(name="in", default="text")
    severity: Literal["error", "warning", "info"] = "error"


class BudgetTable(_Table):
    """The most that each of these files may hold."""

    files: _Globs
    lines: _Limit | None = None
    kb: _Limit | None = None


class Config(_Table):
    """Settings for mindlint."""

    all: Annotated[bool, Meta(description="Check all markdown, not only agent files.")] = False
    exclude: Annotated[list[_Text], Meta(description="Globs for files to leave out.")] = []
    ascii: Annotated[list[_Text], Meta(description="Globs for files that must be pure ASCII.")] | None = None
    rules: _Rules = {}
    override: list[Override] = []
    session: SessionTable = field(default_factory=SessionTable)
    pack: list[PackTable] = []
    constant: list[ConstantTable] = []
    fence: list[FenceTable] = []
    budget: list[BudgetTable] = []

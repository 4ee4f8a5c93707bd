"""The rows that a harness's table is made of. Each file in `tables/` holds one `HARNESS`."""

from typing import Literal, NamedTuple

from mindlint.harnesses.hook_events import HookEvents
from mindlint.system.paths import base_name

# `instructions` and `rule` load by themselves. The next four load when the user or the agent asks for them.
Kind = Literal["instructions", "rule", "skill", "command", "agent", "prompt", "memory"]
Syntax = Literal["json", "json-comments", "jsonc", "toml"]  # `jsonc` takes trailing commas as well as comments
Activation = Literal["always", "globs", "request"]


class Setting(NamedTuple):
    """A value that a project sets in the harness's own config."""

    files: tuple[str, ...]  # from the root; the first that has the key wins
    key: str  # with dots between its levels


class Key(NamedTuple):
    """One key of a front matter."""

    required: bool = False
    shape: Literal["any", "text", "boolean", "mapping"] = "any"
    choices: tuple[str, ...] = ()
    usual: tuple[str, ...] = ()  # other values are fine, but for a slip of one of these
    longest: int | None = None
    forbidden: str | None = None  # a pattern that the value must not hold
    advice: str = ""
    if_missing: str = ""  # what follows, where some reader does without this required key
    waived_by: tuple[str, str] | None = None  # the key and value with which it is not required
    is_enforced: bool = True  # False where the file loads all the same with a wrong value

    @property
    def is_vital(self) -> bool:
        """Whether no reader loads the file without this key."""
        return self.required and not self.if_missing


class Scoping(NamedTuple):
    """How a rule's front matter says when the rule loads."""

    globs: str  # the key that holds them
    mode: str = ""  # the key that chooses among `modes`
    modes: tuple[tuple[str, Activation], ...] = ()
    default: Activation = "globs"
    without_globs: Activation = "request"
    floats: bool = False  # a glob may start in any folder, and one for all files needs no file to match


class FrontMatter(NamedTuple):
    """What a reader accepts at the top of a file."""

    reader: str
    keys: dict[str, Key]
    foreign: tuple[tuple[str, str], ...] = ()  # another harness's word for a key, and that key
    # `lenient` forgives a value that lacks its quotes. `lines` is not YAML at all.
    parser: Literal["yaml", "lenient", "lines"] = "yaml"
    if_broken: str = "the file is not loaded"
    if_unquoted: str = ""  # what follows, where some reader repairs a value that only lacks its quotes
    if_bom: str = ""  # what follows from a byte order mark
    strict_with_crlf: bool = False
    has_unique_names: bool = False  # of two files with one `name`, only one is loaded
    scoping: Scoping | None = None


class Imports(NamedTuple):
    """How one file pulls another in."""

    syntax: Literal["@path", "#[[file:path]]"]
    hops: int
    # The folder that a path starts from. Where it is `undocumented`, so is the rest, and any reading will do.
    start: Literal["file", "project", "undocumented"] = "file"
    ends_at: str = ""  # punctuation that may follow a path, and is not part of it
    escapes_spaces: bool = False  # with a backslash


class Limit(NamedTuple):
    """Where a harness stops reading."""

    amount: int
    unit: Literal["lines", "bytes", "characters"]
    # `visible` leaves out front matter and comments. A `chain` is the files from the root down, together.
    of: Literal["file", "body", "visible", "chain", "description"] = "file"
    past_it: Literal["cut", "skipped", "unstated"] = "cut"
    setting: Setting | None = None


class Place(NamedTuple):
    """Where a harness looks for one kind of file.

    The glob starts at a *base*: the root or, as in a monorepo or a plugin, any folder. It starts with a plain name
    or is `**/NAME`. Only the file name may follow a `**`, and that has a `*` only at its start.
    """

    glob: str
    kind: Kind
    front_matter: FrontMatter | None = None
    nested: bool = False  # also loads from each folder on the way down to where the agent works
    one_level: bool = False  # of skills: one that lies deeper than `NAME/SKILL.md` is not found
    needs_own_folder: bool = False  # nor is one that lies right in the folder of skills
    imports: bool = False
    limits: tuple[Limit, ...] = ()
    beside: tuple[str, ...] = ()  # the base must hold one of these, or the name means nothing to this harness
    unless: tuple[str, ...] = ()  # one of these in the base is loaded instead
    unless_above: bool = False  # or in any folder above the base
    more_names: Setting | None = None  # further names that the project has loaded in the same way
    fallback_names: Setting | None = None  # or of which the first is loaded where this file is missing

    @property
    def loads_by_itself(self) -> bool:
        """Whether its files load though nobody asks for them."""
        return self.kind in ("instructions", "rule")

    @property
    def ending(self) -> str:
        """Such as `.mdc`. Empty for a place that asks for one whole name."""
        return base_name(self.glob).partition("*")[2]


class Config(NamedTuple):
    """A JSON or TOML file that a harness parses. Its glob is like that of a `Place`."""

    glob: str
    syntax: Syntax
    beside: tuple[str, ...] = ()
    of: Literal["project", "plugin", "marketplace"] = "project"  # what its base is the top of
    hooks: str = "hooks"  # the key under which it declares hooks
    servers: tuple[str, ...] = ("mcpServers",)  # the keys under which it declares servers; "" is the top level
    paths: tuple[str, ...] = ()  # the keys of a plugin's manifest that hold a path, or a list of them
    boilerplate: tuple[str, ...] = ()  # paths that generated manifests name, whether or not the plugin has them
    trips_on_bom: bool = False


class Substitution(NamedTuple):
    """How a harness fills in `$1`, and runs a code span that follows a `!`, in a file that is called."""

    kinds: tuple[Kind, ...]
    has_escape: bool  # `\$1` stays `$1`
    runs_after_space_only: bool  # a `!` right after another character is text


class Harness(NamedTuple):
    name: str  # as `--harness` takes it
    title: str
    checked: str  # the day on which the table was last read against its sources
    sources: tuple[str, ...]
    signs: tuple[str, ...]  # one of these at the root shows that the harness is in use
    places: tuple[Place, ...]  # in loading order
    configs: tuple[Config, ...] = ()
    imports: Imports | None = None
    more_files: Setting | None = None  # globs of further files to load at the start
    excluded_files: Setting | None = None  # globs of instructions and rules not to load
    hooks: HookEvents | None = None
    substitution: Substitution | None = None
    project_variables: tuple[str, ...] = ()  # in a hook's or a server's command, these stand for the project's folder
    plugin_variables: tuple[str, ...] = ()  # and these for the plugin's


BOOLEAN = Key(shape="boolean")
DESCRIPTION = Key(required=True, shape="text")
PLUGIN_PATHS = ("skills", "commands", "agents", "hooks", "mcpServers", "lspServers")


def plugin_configs(folder: str, *more_paths: str) -> tuple[Config, Config]:
    """The manifest of a plugin and that of a marketplace, whose entries may hold whatever a plugin's manifest does."""
    paths, servers = (*PLUGIN_PATHS, *more_paths), ("mcpServers", "lspServers")
    return (
        Config(f"{folder}/plugin.json", "json", of="plugin", servers=servers, paths=paths),
        Config(f"{folder}/marketplace.json", "json", of="marketplace", servers=servers, paths=paths),
    )


def any_value(names: str) -> dict[str, Key]:
    """Keys, with spaces between them, whose values are not judged."""
    return dict.fromkeys(names.split(), Key())

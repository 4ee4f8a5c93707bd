"""The settings in force: a config's tables over the defaults. With no config, msgspec is never imported."""

import posixpath
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mindlint.config.globs import Globs
from mindlint.config.places import SESSION_PATHS
from mindlint.config.vocabulary import Vocabulary
from mindlint.errors import StateError

if TYPE_CHECKING:
    from mindlint.config.faults import KeyPath
    from mindlint.config.patterns import Pattern
    from mindlint.config.tables import BudgetTable, ConstantTable, FenceTable, Level, Override, PackTable, TopTable


class Settings:
    is_past = False

    def __init__(self, config: "TopTable | None" = None, path: str | None = None, text: str = "") -> None:
        self.path, self.text = path, text
        self.all = bool(config and config.all)
        self.exclude = Globs(config.exclude if config else [])
        self.ascii = config.ascii if config else None
        self.levels: dict[str, Level] = config.rules if config else {}
        self.overrides: list[Override] = config.override if config else []
        self.packs: list[PackTable] = config.pack if config else []
        self.constants: list[ConstantTable] = config.constant if config else []
        self.fences: list[FenceTable] = config.fence if config else []
        self.budgets: list[BudgetTable] = config.budget if config else []
        given = {key: getattr(config.session, key) for key in config.session.__struct_fields__} if config else {}
        self._session = {key: [value] if isinstance(value, str) else value for key, value in given.items() if value}
        self.memo: dict[Hashable, Any] = {}  # for queries on the settings alone
        self._globs: dict[tuple[str, ...], Globs] = {}
        self._patterns: dict[str, Pattern] = {}

    @classmethod
    def read(cls, path: str, text: str) -> "Settings":
        from mindlint.config.reader import read_config

        return cls(read_config(path, text), path, text)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._session)

    def session_names(self, key: str) -> list[str]:
        return self._session.get(key) or SESSION_PATHS[key]

    def session_path(self, key: str, number: str = "<N>") -> str:
        return posixpath.normpath(self.session_names(key)[0].replace("\\", "/").replace("<N>", number))

    def globs(self, patterns: list[str]) -> Globs:
        key = tuple(patterns)
        return self._globs.get(key) or self._globs.setdefault(key, Globs(patterns))

    def pattern(self, text: str) -> "Pattern":
        from mindlint.config.patterns import Pattern

        return self._patterns.setdefault(text, Pattern(text))

    def overrides_for(self, path: str) -> list["Override"]:
        return [override for override in self.overrides if self.globs(override.files).match(path)]

    def asks_for(self, path: str) -> bool:
        """Whether the config asks for a file: a table's `files` or `ascii` match it, or an override gives it a role."""
        overrides = [override for override in self.overrides if override.role]
        lists = [table.files for tables in (self.fences, self.constants, self.budgets, overrides) for table in tables]
        return any(self.globs(globs).match(path) for globs in (*lists, self.ascii) if globs)

    def rule_selectors(self) -> "Iterator[tuple[KeyPath, str]]":
        """Each rule or family that the config names, with the keys that lead to it."""
        yield from ((("rules", name), name) for name in self.levels)
        for index, override in enumerate(self.overrides):
            yield from ((("override", index, "rules", name), name) for name in override.rules)
        for index, pack in enumerate(self.packs):
            yield from ((("pack", index, "only", place), name) for place, name in enumerate(pack.only))

    def error_at(self, keys: "KeyPath", cause: str) -> StateError:
        """An error on the line of these keys, which names them."""
        from mindlint.config.faults import ConfigFault
        from mindlint.config.reader import config_error

        return config_error(self.path or "", self.text, ConfigFault(keys, cause))

    def table_line(self, kind: str, index: int) -> int:
        """The line of the `index`th `[[kind]]`."""
        from mindlint.config.reader import line_of

        return line_of(self.path or "", self.text, (kind, index))

"""The settings in force: a config's tables over the defaults. With no config, msgspec is never imported."""

import posixpath
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mindlint.config.globs import Globs
from mindlint.config.places import SESSION_PATHS
from mindlint.config.vocabulary import Vocabulary

if TYPE_CHECKING:
    from mindlint.config.patterns import Pattern
    from mindlint.config.tables import BudgetTable, Config, ConstantTable, FenceTable, Level, Override, PackTable


class Settings:
    is_past = False

    def __init__(self, config: "Config | None" = None, path: str | None = None, text: str = "") -> None:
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

    def table_line(self, kind: str, index: int) -> int:
        from mindlint.config.reader import table_line

        return table_line(self.text, kind, index)

    def key_line(self, key: str) -> int:
        from mindlint.config.reader import key_line

        return key_line(self.text, key)

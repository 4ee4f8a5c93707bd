"""Reading a project's config into its settings."""

import os

from mindlint.config.settings import Settings
from mindlint.errors import LimitError, StateError, cause_of
from mindlint.system.disk import Disk
from mindlint.system.root import config_in, relative_to
from mindlint.text.source import Source


def read_settings(disk: Disk, config: str | None = None) -> Settings:
    """`config` is a path from the command line. Without it, the root's own is read."""
    root = disk.root
    name = config_in(root) if config is None else relative_to(root, config) or config
    if name is None:
        return Settings()
    if config is None and relative_to(root, os.path.join(root, name)) is None:
        raise StateError(name, "it is a link that leads outside the project; pass it with --config")
    try:
        source = Source(disk.read(os.path.abspath(config) if config else name))
    except (OSError, LimitError) as error:
        raise StateError(name, f"cannot be read: {cause_of(error)}") from None
    return settings_from(name, source)


def settings_from(name: str, source: Source) -> Settings:
    if bad := source.first_bad_byte:
        raise StateError(name, "it is not UTF-8; save it as UTF-8", source.line_of(bad[0]))
    return Settings.read(name, source.text)

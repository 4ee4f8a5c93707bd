"""Pointing a finding at a constant's home."""

from mindlint.constants.declared import Constant
from mindlint.rules.base import Related


def home_of_value(constant: Constant) -> tuple[str, tuple[Related, ...]]:
    """Where a constant's value is written: in words, and as a related place."""
    home = constant.home
    if not home.file:
        return "the names of the files" if home.names else "a count of the files", ()
    return home.file.path, (Related(home.file, home.span, f"the home of {constant.name}"),)

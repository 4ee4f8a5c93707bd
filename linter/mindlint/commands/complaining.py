"""Telling the user why a command failed."""

import sys

from mindlint.db.redaction import without_secrets
from mindlint.errors import LimitError, RefusedError, StateError, UsageError
from mindlint.output.terminal import escaped, prepare_streams


def complain(error: Exception) -> None:
    prepare_streams()
    is_expected = isinstance(error, UsageError | StateError | RefusedError | LimitError | OSError)
    say_trouble(str(error) if is_expected else f"internal error, please report it: {type(error).__name__}: {error}")


def say_trouble(message: str) -> None:
    print(f"mindlint: {escaped(without_secrets(message))}", file=sys.stderr)

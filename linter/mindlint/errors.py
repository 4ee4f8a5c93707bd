"""The failures that mindlint explains instead of crashing."""


class UsageError(Exception):
    """A wrong command line: exit 2."""


class StateError(Exception):
    """Broken config or state: exit 3. The message names the file, the key and the cause."""

    def __init__(self, path: str, cause: str, line: int = 1) -> None:
        super().__init__(path, cause, line)
        self.path, self.cause, self.line = path, cause, line

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.cause}" if self.line > 1 else f"{self.path}: {self.cause}"


class RefusedError(Exception):
    """A write that would break a session: exit 1, and nothing has changed."""


class LimitError(Exception):
    """Input that would cost too much. It becomes a `lint/limit` finding."""


def cause_of(error: Exception) -> str:
    """Why a read or a write failed, without the number and the path that an `OSError` adds."""
    return str(getattr(error, "strerror", None) or error)

"""One file, and what is worked out from its text alone."""

from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from typing import Any, TypeVar

from mindlint.syntax.document import Document
from mindlint.system.cache import Cache, Facts
from mindlint.text.source import Source

T = TypeVar("T")
Row = TypeVar("Row", bound=tuple[int, ...])


class File:
    """Everything is made on first use. Reading `source` may raise `LimitError` or `OSError`."""

    def __init__(self, path: str, load: Callable[[], Source], cache: Cache, *, markdown: bool) -> None:
        self.path = path
        self.folder, _, self.name = path.rpartition("/")
        self.markdown = markdown
        self.memo: dict[object, Any] = {}
        self._load, self._cache = load, cache

    @cached_property
    def source(self) -> Source:
        return self._load()

    @cached_property
    def text(self) -> str:
        return self.source.text

    @cached_property
    def document(self) -> Document:
        """Empty for a file that is not markdown."""
        return Document(self.text if self.markdown else "")

    @cached_property
    def facts(self) -> Facts:
        return self._cache.facts(f"{self.markdown} {self.path}", self.source.data)

    def was_cached(self) -> bool:
        return self._cache.has_seen(f"{self.markdown} {self.path}")

    def drop_syntax(self) -> None:
        """The tree is many times the size of the text. The facts drawn from it stay."""
        self.__dict__.pop("document", None)


def per_file(compute: Callable[[File], T]) -> Callable[[File], T]:
    """Works a function of one file out once."""

    @wraps(compute)
    def remembered(file: File) -> T:
        if compute not in file.memo:
            file.memo[compute] = compute(file)
        result: T = file.memo[compute]
        return result

    return remembered


def fact(row_type: Callable[..., Row]) -> Callable[[Callable[[File], Iterable[Row]]], Callable[[File], list[Row]]]:
    """Like `per_file`, and kept between runs. A fact is rows of integers, mostly offsets: never text."""

    def decorate(compute: Callable[[File], Iterable[Row]]) -> Callable[[File], list[Row]]:
        @per_file
        @wraps(compute)
        def stored(file: File) -> list[Row]:
            name = compute.__name__
            if name in file.facts:
                return [row_type(*row) for row in file.facts[name]]
            rows = file.facts[name] = list(compute(file))
            return rows

        return stored

    return decorate

"""The `[[constant]]` tables for `mindlint init` to propose: limits in one unit, such as lines, that two files state."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mindlint.config.globs import literal_glob
from mindlint.config.patterns import literal_pattern
from mindlint.config.tables import ConstantTable, SourceTable
from mindlint.constants.literals import Assignment, as_number, assignments, same_value
from mindlint.db.file import File
from mindlint.proposals.contracts import Contract
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import CJK, bare, either, known_words, word_lists

_VALUE = r"\d+(?:[,.]\d+)*"
_WORD = rf"(?:\u4e2a?[{CJK}](?<=\w)|[^\W\d_{CJK}]+)"
_LAST_WORD = lazy(rf"(?:{_WORD}|\d+)\W{{0,4}}\Z")
_FLAG = lazy(rf"(?<![\w-])(--[a-z][a-z-]{{2,40}})[ =]({_VALUE})\b")
_MOST_LIMITS = 50  # in one file; they are compared in pairs
_MOST_LEADING_WORDS = 4


class ProposedConstant(NamedTuple):
    table: ConstantTable
    place: str  # of the limit that is its source, as FILE:LINE


class _Limit(NamedTuple):
    """Offsets are into the file's composed text."""

    file: File
    value: str
    start: int  # of the words that make the number a limit
    value_start: int
    units: dict[str, int]  # each word that may be its unit, and where that word ends
    is_ceiling: bool  # "over 150" and "at most 150" forbid, where "under 50" may only define

    @property
    def words(self) -> set[str]:
        text = self.file.source.composed.text
        line = text[max(text.rfind("\n", 0, self.start), self.start - 200, 0) : self.start + 200]
        return set(re.findall(_WORD, line.lstrip().partition("\n")[0].casefold()))


def proposed_constants(contract: Contract) -> Iterator[ProposedConstant]:
    """A limit's source is the contract, or else the first file that states one in that unit."""
    files = [contract.file, *contract.documents, *contract.scripts]
    limits = [limit for file in files for limit in list(_limits(file))[:_MOST_LIMITS]]
    globs = [literal_glob(contract.file.path), *contract.document_globs, *contract.script_globs]
    taken: set[tuple[str, int]] = set()
    for unit in dict.fromkeys(next(iter(limit.units)) for limit in limits if limit.file.markdown):
        alike = [limit for limit in limits if unit in limit.units and (limit.file.path, limit.start) not in taken]
        at_home = [limit for limit in alike if limit.file is alike[0].file]
        pairs = [(_likeliest_source(limit, at_home), limit) for limit in alike[len(at_home) :]]
        sources = [source for source in at_home if any(source is paired for paired, _ in pairs)]
        for number, source in enumerate(sources, 1):
            group = [source, *(limit for paired, limit in pairs if paired is source)]
            rivals = [other for other in alike if other not in group and not same_value(other.value, source.value)]
            patterns = [_pattern(limit, unit, rivals) for limit in group]
            taken.update((limit.file.path, limit.start) for limit in group)
            name = f"{unit} limit" if number == 1 else f"{unit} limit {number}"
            home = SourceTable(file=source.file.path, pattern=patterns[0])
            line = source.file.source.composed.text.count("\n", 0, source.start) + 1
            if not any(rival.is_ceiling for rival in rivals):
                patterns = [_in_any_wording(limit, unit) or own for limit, own in zip(group, patterns, strict=True)]
            table = ConstantTable(name, home, globs, list(dict.fromkeys(patterns)))
            yield ProposedConstant(table, f"{source.file.path}:{line}")


@cache
def _stated_limit() -> re.Pattern[str]:
    words = word_lists()
    ceiling = either([*words["over"], *words["at-most"]])
    lead = rf"(?<![^\W{CJK}])(?:(?P<ceiling>{ceiling})|{either(words['under'])})(?<!^>)[\s*`]{{0,4}}"
    unit = rf"(?:[*`]{{0,2}}[ -]?(?P<first>%|{_WORD})(?: (?P<second>{_WORD}))?)?"
    return re.compile(rf"(?im)(?P<lead>{lead})?(?P<sign>[$\u20ac\u00a3])?(?<![\d.,])(?P<value>{_VALUE}){unit}")


def _limits(file: File) -> Iterator[_Limit]:
    """`more than 150 lines`, `a 150-line limit`, `at most $5`, and in a script `MAX_LINES=150` or `--max-lines 150`."""
    for match in _stated_limit().finditer(file.source.composed.text):
        trails = match["second"] and match["second"].casefold() in word_lists()["limit-names"]
        if not (match["lead"] or trails) or as_number(match["value"]) is None:
            continue
        ends = {match[part].casefold(): match.end(part) for part in ("first", "second") if match[part]}
        units = {_singular(word): match.end() if trails else end for word, end in ends.items() if _may_be_a_unit(word)}
        if match["sign"]:
            units = {match["sign"]: match.end("value")}
        if units and (match["sign"] or _may_be_a_unit(match["first"].casefold())):
            is_ceiling = bool(match["ceiling"] or trails)
            yield _Limit(file, match["value"], match.start(), match.start("value"), units, is_ceiling)
    if not file.markdown and file.source.composed.text == file.text:
        flags = (Assignment(m[1], m[2], Span(*m.span(1)), Span(*m.span(2))) for m in _FLAG.finditer(file.text))
        for name, value, name_span, value_span in (*assignments(file), *flags):
            words = bare(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))
            if as_number(value) is not None and known_words("limit-names").first(words):
                units = {_singular(word): value_span.end for word in words.replace("usd", "$").split()}
                yield _Limit(file, value, name_span.start, value_span.start, units, is_ceiling=True)


def _may_be_a_unit(word: str) -> bool:
    return not any(word in word_lists()[name] for name in ("and", "small-words", "limit-names"))


def _singular(word: str) -> str:
    return word.removesuffix("s") or word


def _likeliest_source(limit: _Limit, sources: list[_Limit]) -> _Limit:
    """One with the same value needs no guess. Else it is the one of its kind whose line has the most of its words."""
    words = limit.words
    return max(
        sources,
        key=lambda source: (
            same_value(source.value, limit.value),
            source.is_ceiling == limit.is_ceiling,
            len(source.words & words),
        ),
    )


def _pattern(limit: _Limit, unit: str, rivals: list[_Limit]) -> str:
    """The limit's own words, with as many of those before them as it takes to tell it from its rivals."""
    text, start = limit.file.source.composed.text, limit.start
    for _ in range(_MOST_LEADING_WORDS):
        lead = text[start : limit.value_start].split()
        if not any(_lead_of(rival, limit.value_start - start).endswith(" ".join(lead)) for rival in rivals):
            break
        if word := _LAST_WORD.search(text, max(start - 40, 0), start):
            start = word.start()
    return literal_pattern(text[start : limit.value_start], bounded=False) + _value_and_unit(limit, unit)


def _value_and_unit(limit: _Limit, unit: str) -> str:
    after = limit.file.source.composed.text[limit.value_start + len(limit.value) : limit.units[unit]]
    value = r"\d+" if limit.value.isdecimal() else r"[\d,.]*\d"
    gap = r"\s*" if re.match(rf"\s*[{CJK}]", after) else ""  # Chinese is written with and without it
    return f"(?P<value>{value}){gap}{literal_pattern(after.lstrip() if gap else after, bounded=False)}"


def _in_any_wording(limit: _Limit, unit: str) -> str | None:
    """A pattern that finds the limit under the other common words of its language too, if it has one of those."""
    lead = limit.file.source.composed.text[limit.start : limit.value_start].casefold()
    for words in word_lists()["ceilings"]:
        if (written := lead.removesuffix(unit).strip()) in words:
            sign = literal_pattern(lead.removeprefix(written).strip(), bounded=False)
            boundary = r"\b" if lead[len(written) :].startswith(" ") and not re.match(f"[{CJK}]", lead) else ""
            return rf"(?i){boundary}(?:{'|'.join(words)})\s*{sign}{_value_and_unit(limit, unit)}"
    return None


def _lead_of(limit: _Limit, length: int) -> str:
    text = limit.file.source.composed.text
    return " ".join(text[max(limit.value_start - 2 * length, 0) : limit.value_start].split())

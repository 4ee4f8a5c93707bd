"""Results that outlive a run, each with the trace that tells whether it still holds."""

from collections.abc import Callable
from typing import Any

from mindlint.db.store import Section, plain
from mindlint.db.trace import Question, Trace

# A trace, whose reads are the places of earlier rows.
Row = tuple[Question | None, Any, tuple[int, ...] | None, bool]
# The rows, and the places of those that are results in their own right.
Graph = tuple[list[Row], list[int]]


class Kept:
    """The newest trace of each kept question, under one config.

    A result is what a command asked for, such as a file's findings. Only results, and what they read, are stored.
    """

    def __init__(self, section: Section | None = None, config: str = "") -> None:
        self._section, self._config = section, config
        self._traces: dict[Question, Trace] | None = None
        self._results: dict[Question, Trace] = {}
        self._changed: set[Question] = set()
        self._stored: list[Row] = []

    def _loaded(self) -> dict[Question, Trace]:
        if self._traces is None:
            self._traces = {}
            config, graph = (self._section and self._section.get("graph")) or (None, ([], []))
            if config == self._config:
                self._add(graph)
                self._stored = graph[0]
        return self._traces

    def _add(self, graph: Graph) -> list[Question]:
        rows, results = graph
        traces: list[Trace] = []
        for question, stamp, reads, needs_history in rows:
            held = None if reads is None else tuple([traces[place] for place in reads])
            traces.append(Trace(question, stamp, held, needs_history))
        self._loaded().update({trace.question: trace for trace in traces if trace.question and trace.reads is not None})
        found = {question: traces[place] for place in results if (question := traces[place].question)}
        self._results |= found
        return list(found)

    def get(self, question: Question) -> Trace | None:
        return self._loaded().get(question)

    def put(self, question: Question, trace: Trace) -> None:
        self._loaded()[question] = trace

    def put_result(self, trace: Trace) -> None:
        assert trace.question
        if self._loaded().get(trace.question) is not trace or trace.question not in self._results:
            self._results.pop(trace.question, None)
            self._loaded()[trace.question] = self._results[trace.question] = trace
            self._changed.add(trace.question)

    def news(self) -> Graph:
        """The results that this process made, for a worker to hand back."""
        return _flattened([self._results[question] for question in self._changed])

    def absorb(self, news: Graph) -> None:
        self._changed.update(self._add(news))

    def save(self, most_results: int, holds_secret: Callable[[Any], bool]) -> None:
        """Puts the newest results into the section, less any that read something for which `holds_secret`."""
        if not self._section or not self._changed:
            return
        results = list(self._results.values())[-most_results:]
        rows, places = _flattened(results)
        vetted = {row[0]: row[1] for row in self._stored}
        if holds_secret([row[:2] for row in rows if row[0] not in vetted or vetted[row[0]] != row[1]]):
            unfit: set[int] = set()
            for place, row in enumerate(rows):
                if not unfit.isdisjoint(row[2] or ()) or holds_secret(row[:2]):
                    unfit.add(place)
            rows, places = _flattened([trace for trace, at in zip(results, places, strict=True) if at not in unfit])
        self._section.put("graph", (self._config, (rows, places)))
        self._changed = set()


def _flattened(results: list[Trace]) -> Graph:
    rows: list[Row] = []
    places: dict[Trace, int] = {}
    inputs: dict[Question, int] = {}  # each process makes its own trace of the same input

    def place_of(trace: Trace) -> int:
        question, stamp = trace.question, trace.stamp
        if trace.reads is not None:
            reads = tuple(dict.fromkeys([places[read] if read in places else place_of(read) for read in trace.reads]))
            rows.append((question, stamp, reads, trace.needs_history))
        elif question in inputs and rows[inputs[question]][1] == stamp:
            return places.setdefault(trace, inputs[question])
        else:
            inputs[question or ()] = len(rows)
            rows.append((question, stamp and plain(stamp), None, trace.needs_history))
        return places.setdefault(trace, len(rows) - 1)

    return rows, [places[trace] if trace in places else place_of(trace) for trace in results]

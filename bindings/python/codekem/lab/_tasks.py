"""Cutting trials into tasks, and keeping track of those."""

import time
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, Future
from queue import Empty, SimpleQueue
from typing import NamedTuple

from .. import _native
from ._experiment import Experiment

# Sending a task and adding its counts takes the coordinator some milliseconds. So a task lasts a
# second, or longer where many workers would otherwise keep the coordinator too busy.
_SECONDS = 1.0
_SECONDS_PER_WORKER = 0.02
# Towards the end tasks shrink so that the workers finish together, but not below this.
_LEAST_SECONDS = 0.02
# A task can fail with its worker, and through no fault of its own.
_TRIES = 3


class Span(NamedTuple):
    """Some trials of the job's experiment number `point`."""

    point: int
    start: int
    stop: int


class Report(NamedTuple):
    """What a task did: the counts of its first `trials`, as a line of results."""

    line: str
    trials: int
    seconds: float


def decode_trials(experiment: Experiment, start: int, stop: int, seconds: float) -> Report:
    """A task. It stops early after `seconds`, since its size is only a guess."""
    began = time.perf_counter()
    line, trials = _native.Experiment(experiment).run(start, stop, seconds)
    return Report(line, trials, time.perf_counter() - began)


class Backlog:
    """The trials that no task has, and how fast a worker runs them."""

    def __init__(self, spans: Iterable[tuple[int, int, int]]) -> None:
        self._spans = deque(Span(*span) for span in spans)
        self.trials = sum(span.stop - span.start for span in self._spans)
        # Trials per second. The first tasks are small, and tell the real speed.
        self._speed = 100.0

    def take(self, workers: int) -> tuple[Span, float]:
        """The trials of the next task, and its limit in seconds."""
        seconds = max(_SECONDS, _SECONDS_PER_WORKER * workers)
        share = max(self.trials / (2 * workers), self._speed * _LEAST_SECONDS)
        size = max(1, int(min(self._speed * seconds, share)))
        point, start, stop = self._spans.popleft()
        if stop - start > size:
            self._spans.appendleft(Span(point, start + size, stop))
            stop = start + size
        self.trials -= stop - start
        return Span(point, start, stop), 2 * seconds

    def settle(self, span: Span, report: Report) -> None:
        """Learns from a finished task, and takes back what it left undone."""
        self._speed = report.trials / max(report.seconds, 1e-6)
        rest = span._replace(start=span.start + report.trials)
        if rest.start < rest.stop:
            self._spans.appendleft(rest)
            self.trials += rest.stop - rest.start


class Flight:
    """The tasks that an executor has."""

    def __init__(self, pool: Executor, experiments: Sequence[Experiment]) -> None:
        self._pool, self._experiments = pool, experiments
        self._tasks: dict[Future[Report], tuple[Span, float, int]] = {}
        self._finished: SimpleQueue[Future[Report]] = SimpleQueue()

    def __len__(self) -> int:
        return len(self._tasks)

    def launch(self, span: Span, seconds: float, tries: int = _TRIES) -> None:
        """Submits a task."""
        experiment = self._experiments[span.point]
        future = self._pool.submit(decode_trials, experiment, span.start, span.stop, seconds)
        self._tasks[future] = span, seconds, tries - 1
        future.add_done_callback(self._finished.put)

    def wait(self, timeout: float) -> tuple[Span, Report] | None:
        """The next task to succeed, or nothing for now. Raises if one has failed too often."""
        try:
            future = self._finished.get(timeout=timeout)
        except Empty:
            return None
        span, seconds, tries = self._tasks.pop(future)
        try:
            return span, future.result()
        except Exception:
            if not tries:
                raise
            self.launch(span, seconds, tries)
            return None

    def cancel(self) -> None:
        """Withdraws the tasks that have not started. The rest end within their limit."""
        for future in self._tasks:
            future.cancel()

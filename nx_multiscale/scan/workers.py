"""Spread tasks over joblib's workers. This is the only place that starts any."""

import pickle
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from typing import Any, Self

import joblib

# joblib's documented names can set a backend, but cannot tell which one the caller has set. We need that to know
# whether workers are ours to prepare and to stop.
from joblib.parallel import LokyBackend, ThreadingBackend, get_active_backend

from _nx_multiscale.worker import prepare

from ..plumbing.messages import Keyword, Message
from .progress import Progress

_WORTH_PROCESSES = 3.0  # seconds of work that repay starting them
_WORTH_THREADS = 0.7
_KEEP_IDLE_BELOW = 8 << 20  # bytes; workers that hold more than this are not kept for the next scan

_lent: dict[str, Any] = {}  # in the calling process, for its threads
_received: dict[str, Any] = {}  # in a worker process, the latest context


class Workers[Context]:
    """Calls ``function(context, task)`` for many tasks, and ships the context to each worker once.

    Tasks carry their own seeds and results keep their order, so no answer depends on who did the work.
    """

    def __init__(
        self,
        context: Context,
        n_jobs: int | None,
        progress: bool | None,
        *,
        expected_runs: int = 0,
        expected_seconds: float = 0.0,
        threads: bool = False,
    ) -> None:
        self.context, self._token = context, uuid.uuid4().hex
        self._parcel: _Parcel | None = None
        self._parallel: joblib.Parallel | None = None
        self._exits = ExitStack()
        self._expected_seconds, self._seconds_alone = expected_seconds, 0.0
        self._worth = _WORTH_THREADS if threads else _WORTH_PROCESSES
        # A backend of the caller's, such as Dask, overrides this preference.
        self._backend = get_active_backend(prefer="threads" if threads else None)[0]
        self._is_local = type(self._backend) in (LokyBackend, ThreadingBackend)
        self._n_jobs = n_jobs or _configured_jobs() or -1
        if n_jobs or not self._is_local:
            self._worth = 0.0
        self._progress = Progress(progress, expected_runs)

    def __enter__(self) -> Self:
        _lent[self._token] = self.context
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        del _lent[self._token]
        self._progress.close()
        heavy = self._parcel is not None and len(self._parcel.data) > _KEEP_IDLE_BELOW
        if self._parallel and isinstance(self._backend, LokyBackend) and (error_type or heavy):
            self._backend.abort_everything(ensure_ready=False)  # `Parallel` itself always keeps loky's workers
        self._exits.close()

    def map[Item, Result](
        self, function: Callable[[Context, Item], Result], tasks: Sequence[Item], runs_each: int = 1
    ) -> list[Result]:
        return list(self._progress.following(self._results(function, tasks), len(tasks), runs_each))

    def _results[Item, Result](
        self, function: Callable[[Context, Item], Result], tasks: Sequence[Item]
    ) -> Iterator[Result]:
        for done, task in enumerate(tasks):
            if self._is_worth_sharing():
                yield from self._shared(function, tasks[done:])
                return
            start = time.perf_counter()
            result = function(self.context, task)
            self._seconds_alone += time.perf_counter() - start
            yield result

    def _is_worth_sharing(self) -> bool:
        if max(self._expected_seconds, self._seconds_alone) < self._worth or self._n_jobs == 1:
            return False
        return self._parallel is not None or self._backend.effective_n_jobs(self._n_jobs) > 1

    def _shared[Item, Result](
        self, function: Callable[[Context, Item], Result], tasks: Sequence[Item]
    ) -> Iterator[Result]:
        call = joblib.delayed(_call)
        if self._parallel is None:
            self._parallel = self._exits.enter_context(self._start())
        waiting, ready, n_yielded = list(range(len(tasks))), {}, 0
        parcel = None
        try:
            while waiting:  # a worker that lacks the context says so, and is sent it with the second try
                replies = self._parallel(call(function, tasks[i], self._token, parcel) for i in waiting)
                for index, (has_context, result) in zip(waiting, replies, strict=True):
                    if has_context:
                        ready[index] = result
                    while n_yielded in ready:
                        yield ready.pop(n_yielded)
                        n_yielded += 1
                waiting = [index for index in waiting if index >= n_yielded and index not in ready]
                if waiting:
                    parcel = self._parcel = self._parcel or _Parcel(pickle.dumps(self.context))
        except BrokenExecutor as error:
            cause = "A worker process died, most often for lack of memory. Each holds a copy of the graph: "
            remedy = (
                "lower ",
                Keyword("n_jobs"),
                ", or use ",
                Keyword("optimizer", "numba"),
                ", whose threads share one.",
            )
            raise ChildProcessError(Message(cause, *remedy)) from error

    def _start(self) -> joblib.Parallel:
        options = {"initializer": prepare} if isinstance(self._backend, LokyBackend) else {}
        streaming = "generator" if self._backend.supports_return_generator else "list"
        return joblib.Parallel(self._n_jobs, self._backend, return_as=streaming, batch_size=1, **options)


class _Parcel:
    """A pickled context. Bare bytes would be scattered by Dask, and lost with the worker that held them."""

    def __init__(self, data: bytes) -> None:
        self.data = data


def _configured_jobs() -> int | None:
    """The number that `joblib.parallel_config(n_jobs=...)` has set, if any."""
    return get_active_backend()[1]


def _call(function: Callable[[Any, Any], Any], task: Any, token: str, parcel: _Parcel | None) -> tuple[bool, Any]:
    context = _lent.get(token) or _received.get(token)
    if context is None:
        if parcel is None:
            return False, None
        _received.clear()
        context = _received[token] = pickle.loads(parcel.data)
    return True, function(context, task)

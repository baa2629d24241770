"""A progress bar for work whose extent shows only as it is done."""

import sys
import warnings
from collections.abc import Iterator

_PATIENCE = 2.0  # seconds before a bar that nobody asked for appears
_KEPT_BACK = 0.1  # of the runs expected, for work that may still turn up


class Progress:
    """Each batch takes its share of what is left of the bar, which therefore never runs backwards."""

    def __init__(self, wanted: bool | None, expected_runs: int) -> None:
        self._expected, self._runs, self._bar = expected_runs, 0, None
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        if wanted or (wanted is None and is_watched):
            with warnings.catch_warnings(action="ignore"):  # that a notebook without widgets gets text
                from tqdm.auto import tqdm

            form = "{l_bar}{bar}| {elapsed}{postfix}"
            self._bar = tqdm(
                total=1.0, desc="Optimising", bar_format=form, delay=0 if wanted else _PATIENCE, leave=False, miniters=0
            )

    def following[Result](self, results: Iterator[Result], n_tasks: int, runs_each: int) -> Iterator[Result]:
        if self._bar is None:
            yield from results
            return
        batch = n_tasks * runs_each
        to_come = max(self._expected - self._runs - batch, _KEPT_BACK * self._expected, 1)
        step = (1 - self._bar.n) * runs_each / (batch + to_come)
        for result in results:
            self._runs += runs_each
            self._bar.set_postfix_str(f"{self._runs:,} runs", refresh=False)
            self._bar.update(step)
            yield result

    def close(self) -> None:
        if self._bar is not None:
            self._bar.n = self._bar.total  # a widget that is closed short of its end stays, in red
            self._bar.close()

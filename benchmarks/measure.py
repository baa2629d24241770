"""Time calls side by side, and watch the memory of a job in a process of its own."""

import json
import math
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

HERE = Path(__file__).resolve().parent


def best_seconds(*runs: Callable[[], object], at_least: float = 0.3) -> list[float]:
    """The least time of each, repeated for `at_least` seconds. They take turns, so that noise hits them alike."""
    best, spent = [math.inf] * len(runs), [0.0] * len(runs)
    while unfinished := [side for side in range(len(runs)) if best[side] == math.inf or spent[side] < at_least]:
        for side in unfinished:
            start = time.perf_counter()
            runs[side]()
            seconds = time.perf_counter() - start
            best[side], spent[side] = min(best[side], seconds), spent[side] + seconds
    return best


def watched(script: str, *arguments: object) -> dict:
    """Run a script that prints JSON, and add the peak GiB of its largest process and of all together."""
    process = psutil.Popen([sys.executable, HERE / script, *map(str, arguments)], stdout=subprocess.PIPE)
    largest = together = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            sizes = [member.memory_info().rss for member in [process, *process.children(recursive=True)]]
            largest, together = max(largest, *sizes), max(together, sum(sizes))
        time.sleep(0.1)
    return json.loads(process.communicate()[0]) | {"largest": largest / 2**30, "together": together / 2**30}

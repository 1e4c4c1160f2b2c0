"""What the benchmarks share: the clock, and a real window that is worked from the inside."""

import compileall
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

import reader


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def percentile_95(times):
    return quantiles(times, n=20)[-1]


def spread(times):
    return f"{median(times) * 1000:.1f} / {percentile_95(times) * 1000:.1f} ms"


def compile_source():
    """As any install does, so that no launch is timed while it compiles."""
    compileall.compile_dir(Path(reader.__file__).parent, quiet=1)


def probe(script, library, *arguments):
    """The figures from one script of `window_probe`, run in a new window."""
    command = [sys.executable, "-m", "tests.benchmarks.window_probe", script, library, *arguments]
    return json.loads(subprocess.check_output(list(map(str, command))))

"""Time `j` with translation off, with kept translations, and while a server is being asked.

READER_TEST_DATA=<folder with corpus/> xvfb-run -as "-screen 0 1400x900x24" \\
    python -m tests.benchmarks.translation
"""

import os
import tempfile
from pathlib import Path
from statistics import median

from reader import Library
from tests.benchmarks import timing
from tests.benchmarks.close_reading import copy_of
from tests.benchmarks.corpus import corpus_file
from tests.model_server import NAME, serving_model

ROUNDS = 2
KEPT, PASSED = 201, 100  # papers: those that the probe runs through, and then goes slowly through


def main():
    timing.compile_source()
    with tempfile.TemporaryDirectory() as name, serving_model() as model:
        folder = Path(name, "library")
        os.environ |= {"READER_HOME": name, "READER_MODEL_URL": model.url, "READER_MODEL": NAME}
        with Library.open(folder) as library:
            library.import_file(corpus_file(3330))
            library.similar(1)
            for paper_id in range(1, KEPT + 1):
                library.translate(paper_id)
        model.may_finish.clear()  # so each later paper waits, until it is left
        runs = [
            [timing.probe("translated", copy_of(folder), is_on) for is_on in (True, False)]
            for _ in range(ROUNDS)
        ]
        for kind, name in (("next", "with kept translations"), ("slowly", "while asking")):
            on, off = (median(t for run in runs for t in run[at][kind]) for at in (0, 1))
            print(f"`j` {name}: {1000 * on:.1f} ms, off {1000 * off:.1f} ms, ratio {on / off:.2f}")
        print(f"{model.hang_ups} of {ROUNDS * PASSED} requests were ended by leaving the paper")


if __name__ == "__main__":
    main()

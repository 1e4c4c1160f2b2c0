"""The sums that are done without SciPy, against SciPy."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

from reader.discover.model import Matrix
from tests import samples


@pytest.mark.parametrize("count", [0, 1, 40, 600])
def test_a_transposed_matrix_sums_its_rows_as_scipy_does(count):
    random = np.random.default_rng(count)
    papers = sparse.csr_array(random.random((30, 700), np.float32).clip(min=0.9) - np.float32(0.9))
    terms, shares = random.permutation(700)[:count], random.random(count, np.float32)
    found = Matrix.of(papers).transposed().summed(terms, shares)
    assert found == pytest.approx(papers[:, terms] @ shares, rel=1e-5)


@pytest.mark.slow
def test_similar_papers_are_found_without_scipy(library, tmp_path):
    library.import_file(samples.write_jsonl(tmp_path / "a.jsonl", samples.records(30)))
    similar = library.similar(1, 3)
    script = """
import sys, reader
print(reader.Library(sys.argv[1]).similar(1, 3), "scipy" in sys.modules)
"""
    command = [sys.executable, "-c", script, library._session.paths.folder]
    assert subprocess.check_output(command, text=True).strip() == f"{similar} False"

import numpy as np
import pytest
from scipy.spatial import KDTree

from reader.discover import Discovery, update_model
from reader.formats.input_files import starter
from tests.samples import add


@pytest.mark.parametrize("count", [12, 25, 38])
def test_a_small_library_spreads_over_its_map(store, count):
    add(store, *starter().records[:count])
    update_model(store.paths.folder)
    xy = Discovery(store).points().xy
    gaps = KDTree(xy).query(xy, k=2)[0][:, 1]
    assert np.median(gaps) > 0.02
    assert np.ptp(xy, axis=0).min() > 0.3

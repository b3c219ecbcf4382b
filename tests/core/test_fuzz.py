"""A short version of `python -m benchmarks.fuzz`."""

import pytest

from tests import fuzzing


@pytest.mark.slow
def test_a_changed_sample_gives_a_layout_or_one_message(tmp_path):
    every = fuzzing.laid_out(tmp_path)
    endings = [fuzzing.trial(tmp_path, every, name, seed) for name in every for seed in range(8)]
    assert 0.1 < sum(endings) / len(endings) < 0.9

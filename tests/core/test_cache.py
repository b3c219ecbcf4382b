import numpy as np

from core import cache
from core.jobs import finish


def test_a_file_is_numpys_own_and_a_damaged_heading_is_noticed():
    numbers = np.arange(100_000)
    finish(cache.storing("counting", {"numbers": numbers}))
    (file,) = cache.folder().iterdir()
    with np.load(file) as archive:
        assert (archive["numbers"] == cache.load("counting")["numbers"]).all()
    data = bytearray(file.read_bytes())
    data[data.rindex(b"\x93NUMPY") + 8] ^= 2  # The heading's length, which shifts every number.
    file.write_bytes(data)
    assert cache.load("counting") is None

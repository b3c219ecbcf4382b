"""Where files go when ASTAR_LAB_HOME is not set."""

import sys

import pytest

from core import cache
from game.documents.storage import Folders


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have folders of their own")
def test_the_systems_own_folders_are_used(tmp_path, monkeypatch):
    monkeypatch.delenv("ASTAR_LAB_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    for kind in ("DATA_HOME", "CACHE_HOME", "CONFIG_HOME", "DOCUMENTS_DIR"):
        monkeypatch.delenv(f"XDG_{kind}", raising=False)
    folders = Folders.usual()
    assert folders.documents == tmp_path / "Documents/A-star Lab"
    assert folders.data == tmp_path / ".local/share/astar-lab"
    assert cache.folder() == tmp_path / ".cache/astar-lab"

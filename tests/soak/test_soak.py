from tests.soak.chaos import FAULTS
from tests.soak.soak import soak


def test_a_short_soak(control_plane, tmp_path):
    """It asks for the shared control plane only to be skipped where there is none."""
    tally, faults = soak(tmp_path, steps=60, seed=1)
    assert not any(tally.values()), tally
    assert faults.keys() == set(FAULTS)

import random

from xt_resources.competitions import Partition
from xt_resources.storage.raw import Raw


def test_a_change_to_any_stored_byte_changes_the_checksum(tmp_path):
    raw, season = Raw(tmp_path), Partition("euro", "2016")
    raw.write(season, "1.json", random.Random(0).randbytes(200))
    path, sound = raw.path(season, "1.json"), raw.checksums(season)
    stored = path.read_bytes()
    for at, byte in enumerate(stored):
        path.write_bytes(stored[:at] + bytes([byte ^ 1]) + stored[at + 1 :])
        assert raw.checksums(season) != sound
    path.write_bytes(stored)
    assert raw.checksums(season) == sound

import pytest

from xt_resources.storage import cache


def test_a_shared_folder_is_made_once_for_each_version_and_never_left_half_made(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path)
    made = []

    def make(folder):
        (folder / "main").write_text(str(len(made)), encoding="utf-8")
        made.append(folder)
        if len(made) == 1:
            raise OSError

    def read(version):
        return (cache.made_once("tables", version, "main", make) / "main").read_text(encoding="utf-8")

    with pytest.raises(OSError):
        read("a")
    assert [read("a"), read("a"), read("b")] == ["1", "1", "2"]
    (tmp_path / "tables" / "tables-a" / "main").unlink()
    assert read("a") == "3"

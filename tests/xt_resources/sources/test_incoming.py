import bz2
import gzip
import io
import json
import lzma
import os
import random
import tarfile
import zipfile

import pytest
import zstandard
from hypothesis import example, given
from hypothesis import strategies as st

from xt_resources.errors import XtError
from xt_resources.sources.incoming import walk
from xt_resources.sources.json_text import MAX_JSON_DEPTH, json_bytes

FILES = {"league/1.json": b'{"a": 1}' * 500, "league/2.json": random.Random(0).randbytes(4000)}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


ARCHIVES = {
    "all.zip": zipped(FILES),
    "all.ZIP": zipped(FILES, zipfile.ZIP_BZIP2),
    "all.Zip": zipped(FILES, zipfile.ZIP_LZMA),
    "all.tar": tarred(FILES),
    "all.tgz": gzip.compress(tarred(FILES), mtime=0),
    "all.tar.bz2": bz2.compress(tarred(FILES)),
    "all.tar.xz": lzma.compress(tarred(FILES)),
    "all.tar.zst": zstandard.compress(tarred(FILES)),
}


def unpack(*paths):
    found, problems = {}, []
    for file in walk(paths, problems):
        try:
            found[f"{file.folders[0]}/{file.name}"] = file.read(100_000)
        except XtError as error:
            problems.append(f"{file.label}: {error}")
    return found, problems


def save(folder, name, content):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)
    return folder / name


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_gives_its_files_alone_or_inside_another(tmp_path, name):
    assert unpack(save(tmp_path, name, ARCHIVES[name])) == (FILES, [])
    assert unpack(save(tmp_path, "outer.zip", zipped({name: ARCHIVES[name]}))) == (FILES, [])
    outer = save(tmp_path, "outer.tar.gz", gzip.compress(tarred({name: ARCHIVES[name]})))
    files = list(walk([outer], []))
    assert files[0].folders[:4] == ("league", "all", "outer", tmp_path.name)
    assert [file.read(5000) for file in reversed(files)] == list(reversed(FILES.values()))


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_cut_off_archive_is_named(tmp_path, name):
    for length in (0, 600, len(ARCHIVES[name]) // 2):
        _, problems = unpack(save(tmp_path, name, ARCHIVES[name][:length]))
        assert problems
        assert all(name in problem and "damaged or cut off" in problem for problem in problems)


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_mangled_archive_never_crashes(tmp_path, name):
    luck = random.Random(name)
    for _ in range(int(os.environ.get("XT_FUZZ", 40))):
        content = bytearray(ARCHIVES[name])
        for _ in range(luck.randint(1, 4)):
            content[luck.choice([luck.randrange(len(content)), luck.randrange(-200, 200)])] = luck.randrange(
                256
            )
        _, problems = unpack(save(tmp_path, name, content))
        assert all(name in problem for problem in problems)


def test_clutter_homes_and_link_loops_are_passed_over(tmp_path):
    for name in ("a/.DS_Store", "a/__MACOSX/1.json", "a/Thumbs.db", "a/xt-home/xt.toml"):
        save(tmp_path, name, b"clutter")
    save(tmp_path, "a/1.json.gz", gzip.compress(b"1"))
    save(tmp_path, "a/b.zip", zipped({"__MACOSX/._2.json": b"clutter", "c\\2.json": b"2", "d/": b""}))
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert unpack(tmp_path) == ({"a/1.json": b"1", "c/2.json": b"2"}, [])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no pipes among its files")
def test_what_is_not_a_file_is_named(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "broken").symlink_to(tmp_path / "nowhere")
    found, (broken, pipe) = unpack(tmp_path)
    assert not found
    assert "broken: it cannot be read" in broken
    assert "pipe: it is not a file" in pipe


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_json_in_any_usual_encoding_becomes_utf8(encoding):
    text = '{"players": ["Fàbregas", "Özil"], "venue": "Estadi Olímpic"}'
    assert json_bytes(text.encode(encoding)) == text.encode()


@pytest.mark.slow
@given(st.lists(st.text(st.characters(min_codepoint=32, codec="utf-8"), max_size=6), max_size=5))
@example(["伶朵歌奖", "Özil Fàbregas"])
def test_sound_utf8_is_never_changed(names):
    content = json.dumps(names, ensure_ascii=False).encode()
    assert json_bytes(content) == content


@given(st.lists(st.text('[]{}"\\x', max_size=300)), st.booleans())
def test_only_true_nesting_counts(strings, is_too_deep):
    lists = MAX_JSON_DEPTH - 1 + is_too_deep
    content = json.dumps(strings)[:-1] + ", " * bool(strings) + "[" * lists + "]" * (lists + 1)
    if is_too_deep:
        with pytest.raises(XtError, match="nested"):
            json_bytes(content.encode())
    else:
        assert json_bytes(content.encode()) == content.encode()


def test_a_bz2_archive_with_a_wrong_checksum_is_named(tmp_path):
    # libbz2 fails in a way of its own when it is read again after this error.
    content = bytearray(ARCHIVES["all.tar.bz2"])
    content[-2] ^= 1
    _, problems = unpack(save(tmp_path, "all.tar.bz2", content))
    assert problems
    assert all("damaged" in problem for problem in problems)


@pytest.mark.parametrize("damage", [b"rubbish!", None])
def test_a_tar_that_breaks_between_two_files_is_named(tmp_path, damage):
    whole = ARCHIVES["all.tar"]
    second = whole.index(b"league/2.json")
    content = whole[:second] + (damage + whole[second + len(damage) :] if damage else b"")
    found, (problem,) = unpack(save(tmp_path, "all.tar", content))
    assert list(found) == ["league/1.json"]
    assert "damaged or cut off" in problem

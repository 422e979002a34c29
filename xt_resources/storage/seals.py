"""Pages and pictures end with a checksum of themselves, which shows that we wrote them and no one has since."""

import re
import zlib
from pathlib import Path

import xxhash

from xt_resources.errors import XtError

_PNG = b"\x89PNG"
_PDF = b"%PDF"
_PNG_END = 12  # The bytes of its closing chunk.
# One pattern for all three would be tried at every byte of a file.
_SEALS = {
    _PNG: re.compile(rb"(?s:.{4}tEXtxt seal\0[0-9a-f]{16}.{4})"),
    _PDF: re.compile(rb"% xt seal [0-9a-f]{16}\n"),
}
_TEXT_SEAL = re.compile(rb"<!-- xt seal [0-9a-f]{16} -->\n")
# 0.1.0 wrote no seals. Its pages all load its catalogue, but nothing tells its pictures from anyone else's.
_FIRST_RELEASE_PAGE = re.compile(
    rb'<script defer src="files/catalogue-[0-9a-f]{16}\.js">.*</html>\s*\Z', re.DOTALL
)


def sealed(content: bytes) -> bytes:
    """For PNG, PDF, SVG and HTML. Neither a viewer nor a browser shows the seal."""
    digest = xxhash.xxh3_64_hexdigest(content).encode()
    if content.startswith(_PDF):
        return content.replace(b"\nstartxref\n", b"\n%% xt seal %b\nstartxref\n" % digest)
    if not content.startswith(_PNG):
        return content + b"<!-- xt seal %b -->\n" % digest
    text = b"xt seal\0" + digest
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return content[:-_PNG_END] + chunk + content[-_PNG_END:]


def is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    content = path.read_bytes()
    if not content.startswith((_PNG, _PDF)):
        content = content.replace(b"\r\n", b"\n")  # As git may have checked it out.
    if b"xt seal" in content:
        return sealed(_SEALS.get(content[:4], _TEXT_SEAL).sub(b"", content)) == content
    # A power cut can leave an empty file, and nothing is lost with that.
    return not content or _FIRST_RELEASE_PAGE.search(content) is not None


def check_safe_to_overwrite(path: Path) -> Path:
    """Return the path, unless it holds anything but a picture that is still as we drew it."""
    if path.exists() and not is_ours(path):
        raise XtError(
            f"{path} is not as xt drew it, so it is left alone. Move it, or name another file with --out."
        )
    return path

"""A feed's file, parsed within limits. kloppy gets only what was parsed here, written out afresh, and never a path."""

import re
from io import BytesIO
from typing import Any

import msgspec
from lxml import etree

from xt_resources.errors import XtError
from xt_resources.sources.json_text import json_bytes, utf8
from xt_resources.sources.kinds import CALL, plain_head

MAX_FILE_BYTES = 30_000_000
MAX_VALUES = 1_000_000
MAX_EVENTS = 20_000
MAX_PLAYERS = 200

# An XML element, or what JSON decodes to.
Document = Any


def _xml(content: bytes) -> Document:
    # The text is now UTF-8, whatever its first line says.
    text = re.sub(rb"\A\s*<\?xml[^>]{0,200}>", b"", utf8(content))
    if b"<!ENTITY" in text:
        raise XtError("it declares XML entities, which no feed does")
    if text.count(b"<") + text.count(b"=") > MAX_VALUES:
        raise XtError(f"it has over {MAX_VALUES:,} tags and attributes, more than a match would")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)
    try:
        root = etree.fromstring(text, parser)
    except etree.XMLSyntaxError as error:
        raise XtError(f"its XML is damaged or cut off ({error.msg})") from error
    etree.strip_elements(root, etree.ProcessingInstruction, etree.Entity, with_tail=False)
    return root


def _number(text: str) -> float:
    """pandas writes an id or a code as 12.0."""
    return int(number) if (number := float(text)).is_integer() and abs(number) < 2**53 else number


def _json(content: bytes) -> Document:
    text = json_bytes(content)
    if call := CALL.match(text):
        text = text[call.end() :].rstrip(b"; \t\r\n").removesuffix(b")")
    if text.count(b",") + text.count(b"[") + text.count(b"{") > MAX_VALUES:
        raise XtError(f"it has over {MAX_VALUES:,} values, more than a match would")
    try:
        return msgspec.json.Decoder(float_hook=_number).decode(text)
    except msgspec.DecodeError as error:
        raise XtError(f"its JSON is damaged or cut off ({error})") from error


def parse(content: bytes) -> Document:
    """An error's message is a cause, to put after the file's name."""
    return _xml(content) if plain_head(content).startswith(b"<") else _json(content)


def is_xml(document: Document) -> bool:
    return bool(etree.iselement(document))


def for_kloppy(document: Document) -> BytesIO:
    """Without any DTD."""
    return BytesIO(etree.tostring(document) if is_xml(document) else msgspec.json.encode(document))

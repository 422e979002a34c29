"""Sportscode's XML, which most video tools import: an instance for each clip, timed from the start of the video."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from xml.etree import ElementTree

from xt_assets.questions.clips.moments import Clip

# XML has no way to write these, even escaped.
_FORBIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
_GROUPS = {
    "Team": "team",
    "Player": "player",
    "Action": "action",
    "Value": "amount",
    "Minute": "minute",
    "Reason": "reason",
}


class Cut(NamedTuple):
    """A clip's place in a video, in seconds."""

    start: float
    end: float
    clip: Clip


def _add(parent: ElementTree.Element, tag: str, children: Mapping[str, Any]) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag)
    for name, text in children.items():
        ElementTree.SubElement(element, name).text = _FORBIDDEN.sub(" ", str(text))
    return element


def sportscode_xml(cuts: Sequence[Cut]) -> bytes:
    """Write the clips of one video. Each goes in the timeline's row for its team and action, such as `Spain Shot`."""
    root = ElementTree.Element("file")
    instances = ElementTree.SubElement(root, "ALL_INSTANCES")
    for number, (start, end, clip) in enumerate(sorted(cuts, key=lambda cut: cut.start), 1):
        code = f"{clip.main['team']} {clip.main['action'].partition(',')[0]}"
        instance = _add(
            instances, "instance", {"ID": number, "start": f"{start:.2f}", "end": f"{end:.2f}", "code": code}
        )
        for group, name in _GROUPS.items():
            for text in dict.fromkeys(moment[name] for moment in clip.moments if moment[name]):
                _add(instance, "label", {"group": group, "text": text})
        ElementTree.SubElement(instance, "free_text").text = _FORBIDDEN.sub(" ", clip.label)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"

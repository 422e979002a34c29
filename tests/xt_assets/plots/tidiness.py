"""What a reader would find wrong with a picture's text, measured on the picture as it is rendered."""

import numpy as np
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from xt_assets.plots.colours import contrast
from xt_assets.plots.style import styled


def written(figure):
    """Each text that a drawing of the figure shows, with its box in pixels, and the picture without them."""
    drawn, draw = {}, Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text().strip():
            drawn[text] = Text.get_window_extent(text, renderer)
            if patch := text.get_bbox_patch():
                text.update_bbox_position_size(renderer)
                patch.draw(renderer)

    Text.draw = record
    try:
        figure.canvas.draw()
    finally:
        Text.draw = draw
    return drawn, np.asarray(figure.canvas.buffer_rgba())[::-1, :, :3] / 255


def gap(box, point):
    return float(np.hypot(*(np.abs(point - box.get_points().mean(axis=0)) - box.size / 2).clip(min=0)))


def doubts(axes, boxes):
    """Names that hide a named dot, are struck through, or with no line to their dot are nearer another."""
    names = [text for text in axes.texts if text.get_label() == "name"]
    dots = {name: axes.transData.transform(name.xy) for name in names}
    leaders = [
        axes.transData.transform(line.get_xydata()) for line in axes.lines if line.get_label() == "leader"
    ]
    for name, dot in dots.items():
        box, text = boxes[name], name.get_text()
        others = [gap(box, each) for other, each in dots.items() if other is not name]
        if min(gap(box, each) for each in dots.values()) < 2:
            yield f"{text!r} hides a dot"
        if not any(gap(box, end) < 5 for _, end in leaders) and min(others, default=np.inf) <= gap(box, dot):
            yield f"{text!r} is nearer another's dot"
        if any(box.padded(-2).contains(*point) for line in leaders for point in np.linspace(*line, 40)):
            yield f"{text!r} has a line through it"
    if len({name.get_text() for name in names}) < len(names):
        yield "Two dots have one name"


def faults(figure):
    with styled(figure.look):
        boxes, pixels = written(figure)
        # A box has room above and below its letters.
        tight = {
            text: Bbox.from_extents(box.extents + np.array([0.5, 1.5, -0.5, -1.5]))
            for text, box in boxes.items()
        }
        found = []
        for text, box in tight.items():
            if min(box.x0, box.y0, figure.bbox.x1 - box.x1, figure.bbox.y1 - box.y1) < 5:
                found.append(f"{text.get_text()!r} is clipped")
                continue
            behind = pixels[int(box.y0) : int(box.y1) + 1, int(box.x0) : int(box.x1) + 1].reshape(-1, 3)
            if contrast(text.get_color(), tuple(np.median(behind, axis=0))) < 3:
                found.append(f"{text.get_text()!r} is lost on its background")
        extents = np.array([box.extents for box in tight.values()])
        meets = (extents[:, None, :2] < extents[:, 2:]).all(axis=2)
        texts = [text.get_text() for text in tight]
        found += [f"{texts[a]!r} covers {texts[b]!r}" for a, b in np.argwhere(np.triu(meets & meets.T, 1))]
        return found + [doubt for axes in figure.axes for doubt in doubts(axes, boxes)]

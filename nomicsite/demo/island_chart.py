"""A chart of the island, so that the examples have a picture."""

import io
from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFont

SQUARE = 120


def drawn(plots: Iterable[dict[str, str]]) -> bytes:
    chart = Image.new("RGB", (7 * SQUARE, 5 * SQUARE), "#bcdcea")
    pen = ImageDraw.Draw(chart, "RGBA")
    for plot in plots:
        left = (int(plot["x"]) - 1) * SQUARE
        top = int((int(plot["y"]) - 1.5) * SQUARE)
        square = (left + 3, top + 3, left + SQUARE - 3, top + SQUARE - 3)
        pen.rounded_rectangle(square, 18, fill=plot["colour"])
        pen.rounded_rectangle(square, 18, fill="#ffffff90")
        middle = (left + SQUARE / 2, top + SQUARE / 2)
        pen.text(middle, plot["name"], fill="black", anchor="mm", font=ImageFont.load_default(17))
    file = io.BytesIO()
    chart.save(file, "PNG")
    return file.getvalue()

"""Any picture as a plain WebP: upright, in sRGB, of a modest size, and with nothing in the file but its pixels."""

import io
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import pillow_heif
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from games.engine import limits
from games.engine.text import picture_names

# Pillow reads dozens more, some of them by running another program.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
QUALITY = 82
SMALL_QUALITY = 70
METADATA = {"exif", "xmp", "icc_profile"}
TOO_MANY_BYTES = f"A picture can have {limits.PICTURE_BYTES:,} bytes at the most."
TOO_MANY_PIXELS = f"A picture can have {limits.PICTURE_PIXELS:,} pixels at the most."
# The largest picture takes hundreds of megabytes while it is being read, so a process reads one at a time.
_reading = threading.Lock()

pillow_heif.register_heif_opener()


class BadPicture(ValueError):
    """Says why the file cannot be taken."""


@dataclass(frozen=True)
class Encoded:
    name: str
    whole: bytes
    small: bytes


def encoded(file: bytes) -> Encoded:
    if not file:
        raise BadPicture("This file is empty.")
    if len(file) > limits.PICTURE_BYTES:
        raise BadPicture(TOO_MANY_BYTES)
    with _opened(file) as sent:
        if sent.width * sent.height > limits.PICTURE_PIXELS:
            raise BadPicture(f"This is {sent.width:,} by {sent.height:,}. {TOO_MANY_PIXELS}")
        picture = _plain(sent)
        whole = _as_webp(picture, QUALITY)
        return Encoded(picture_names.name_of(whole, picture.size), whole, _small(picture))


def as_exported(file: bytes) -> Encoded:
    """A picture from an export keeps its bytes, since posts have hashed them. So it must be one that `encoded` could give."""
    with _opened(file) as picture:
        is_plain = picture.format == "WEBP" and not getattr(picture, "is_animated", False)
        if not is_plain or METADATA & picture.info.keys() or _kept_size(picture.size) != picture.size:
            raise BadPicture("This is not a picture as this site keeps them.")
        return Encoded(picture_names.name_of(file, picture.size), file, _small(picture))


@contextmanager
def _opened(file: bytes) -> Iterator[Image.Image]:
    try:
        with _reading, Image.open(io.BytesIO(file), formats=FORMATS) as picture:
            yield picture
    except BadPicture:
        raise
    except UnidentifiedImageError:
        raise BadPicture("This is not a JPEG, PNG, HEIC, WebP, AVIF or GIF picture. SVG is not taken.") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise BadPicture(TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise BadPicture("This picture is damaged, or only a part of it arrived.") from None


def _kept_size(size: picture_names.Size) -> picture_names.Size:
    """It goes by area, so that a long screenshot stays wide enough to read."""
    by_area = math.sqrt(limits.KEPT_PIXELS / math.prod(size))
    return picture_names.scaled(size, min(by_area, limits.KEPT_SIDE / max(size)))


def _plain(sent: Image.Image) -> Image.Image:
    size = _kept_size(sent.size)
    # A JPEG can be read straight at a half, a quarter or an eighth of its size.
    sent.draft(None, size)
    picture = _in_eight_bits(sent).resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    picture = _in_srgb(ImageOps.exif_transpose(picture))
    picture.info.clear()
    return picture


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Converting would cut sixteen bits off at 255, and give a white picture.
        return picture.point(lambda grey: grey / 256).convert("L")
    if picture.mode != "RGBA" and picture.has_transparency_data:
        return picture.convert("RGBA")
    if picture.mode in ("1", "P"):
        return picture.convert("RGB")
    return picture


def _in_srgb(picture: Image.Image) -> Image.Image:
    """Phones use a wider range of colours, which would look faded once the file no longer says so."""
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile := picture.info.get("icc_profile"):
        # A browser, too, ignores a profile that it cannot use.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
    return picture.convert(mode)


def _small(picture: Image.Image) -> bytes:
    return _as_webp(picture.resize(picture_names.small_size(picture.size), Image.Resampling.LANCZOS), SMALL_QUALITY)


def _as_webp(picture: Image.Image, quality: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=quality, method=2)
    return file.getvalue()

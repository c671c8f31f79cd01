import random
import struct
import zlib

import pytest
from PIL import Image, ImageCms, ImageOps

from games.pictures.encoding import BadPicture, as_exported, encoded
from tests.pictures.photos import BLUE, RED, flag, opened, phones_exif, saved

KINDS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF"]


def kept(file):
    return opened(encoded(file).whole)


def near(colour):
    return pytest.approx(colour, abs=14)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_photograph_is_turned_upright_and_tells_nothing_of_its_taking(kind):
    sent = saved(flag((128, 64)), kind, exif=phones_exif(), xmp=b"<x>Examplephone</x>")
    assert b"Examplephone" in sent
    made = encoded(sent)
    for file in (made.whole, made.small):
        picture = opened(file)
        assert (picture.format, picture.size) == ("WEBP", (64, 128))
        assert (picture.getpixel((32, 10)), picture.getpixel((32, 118))) == (near(RED), near(BLUE))
        assert not [word for word in (b"Examplephone", b"EXIF", b"XMP", b"ICCP") if word in file]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_shown_as_a_viewer_would(orientation):
    picture = flag((80, 40))
    picture.paste("white", (0, 0, 20, 20))
    sent = saved(picture, "JPEG", exif=phones_exif(orientation))
    wanted, found = ImageOps.exif_transpose(opened(sent)), kept(sent)
    for corner in [(x, y) for x in (5, wanted.width - 5) for y in (5, wanted.height - 5)]:
        assert found.getpixel(corner) == near(wanted.getpixel(corner))


def test_a_phones_file_with_a_second_picture_inside_gives_the_first():
    sent = saved(flag(), "MPO", save_all=True, append_images=[Image.new("RGB", (30, 20))])
    assert kept(sent).getpixel((5, 5)) == near(RED)


def test_a_large_photograph_is_scaled_down_and_has_a_small_copy():
    made = encoded(saved(flag((4032, 3024)), "JPEG", exif=phones_exif()))
    assert (opened(made.whole).size, opened(made.small).size) == ((1732, 2309), (390, 520))
    assert as_exported(made.whole).name == made.name


def test_a_long_thin_picture_keeps_some_width():
    assert kept(saved(flag((2, 20_000)))).size == (1, 8000)


@pytest.mark.parametrize(("mode", "kind"), [("P", "GIF"), ("CMYK", "JPEG"), ("RGBA", "PNG"), ("P", "PNG")])
def test_colours_survive_each_way_of_storing_them(mode, kind):
    picture = flag().convert(mode, palette=Image.Palette.ADAPTIVE)
    assert kept(saved(picture, kind)).convert("RGB").getpixel((5, 5)) == near(RED)


@pytest.mark.parametrize(("mode", "grey"), [("L", 128), ("I;16", 32768), ("LA", (128, 255))])
def test_grey_stays_grey(mode, grey):
    assert kept(saved(Image.new(mode, (8, 8), grey))).convert("RGB").getpixel((4, 4)) == near((128, 128, 128))


def test_what_is_transparent_stays_so():
    assert kept(saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0)))).getpixel((4, 4))[3] == 0


def test_colours_are_taken_as_the_files_profile_means_them():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert kept(saved(icc_profile=swapped)).getpixel((5, 5)) == near(BLUE)
    assert kept(saved(icc_profile=b"not a profile")).getpixel((5, 5)) == near(RED)


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    sound = saved()
    return sound[:12] + header + struct.pack(">I", zlib.crc32(header)) + sound[33:]


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>go()</script></svg>', "SVG is not taken"),
        (saved(kind="EPS"), "not a JPEG"),
        (saved(flag((400, 400)), "JPEG")[:900], "damaged"),
        (png_that_claims(10_000, 7_000), "10,000 by 7,000"),
        (png_that_claims(10_000, 10_000), "65,000,000 pixels"),
        (png_that_claims(90_000, 90_000), "65,000,000 pixels"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(file, cause):
    with pytest.raises(BadPicture, match=cause):
        encoded(file)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_a_spoilt_file_is_refused_or_else_gives_a_plain_picture(kind):
    chance, sound = random.Random(kind), saved(flag(), kind, exif=phones_exif())
    for _ in range(60):
        file = bytearray(sound)
        for _ in range(chance.randint(1, 4)):
            file[chance.randrange(len(file))] = chance.randrange(256)
        try:
            made = encoded(bytes(file))
        except BadPicture:
            continue
        assert as_exported(made.whole).name == made.name


@pytest.mark.parametrize("file", [saved(), saved(kind="WEBP", exif=phones_exif())], ids=["png", "with exif"])
def test_an_export_cannot_bring_in_a_file_that_was_never_re_encoded(file):
    with pytest.raises(BadPicture):
        as_exported(file)

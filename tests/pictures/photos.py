"""Pictures made on the spot, as cameras and programs would save them."""

import io

from PIL import ExifTags, Image

RED, BLUE = (220, 20, 20), (20, 20, 220)


def flag(size=(60, 40), left=RED):
    """Red on the left and blue on the right, so that any turn shows."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(left, (0, 0, size[0] // 2, size[1]))
    return picture


def saved(picture=None, kind="PNG", **options):
    file = io.BytesIO()
    (picture or flag()).save(file, kind, **options)
    return file.getvalue()


def phones_exif(orientation=6):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.Base.Make] = "Examplephone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    return exif.tobytes()


def opened(file):
    return Image.open(io.BytesIO(file))


def send(player, file=None):
    address = f"/api/v1{player.table.url('pictures/')}"
    return player.api.post(address, saved() if file is None else file, content_type="application/octet-stream")


def upload(player, file=None):
    """Gives its name and its Markdown."""
    response = send(player, file)
    assert response.status_code == 201, response.text
    return response.json()["name"], response.json()["markdown"]

"""How large a request's body may be."""

from collections.abc import Mapping
from typing import Any

from games.engine import limits

# The API's route whose whole body is a picture.
PICTURE_ROUTE = "/pictures/"
IMPORT_PAGE = "/games/import/"
IMPORT_ROUTE = "/api/v1/imports/"


def most_bytes(environ: Mapping[str, Any]) -> int:
    """Django still holds all of a form but its files to the smaller limit."""
    is_a_form_with_files = environ.get("CONTENT_TYPE", "").startswith("multipart/form-data")
    path = environ.get("PATH_INFO", "")
    if path == IMPORT_ROUTE or (path == IMPORT_PAGE and is_a_form_with_files):
        return limits.IMPORT_REQUEST_BYTES
    if is_a_form_with_files or path.endswith(PICTURE_ROUTE):
        return limits.UPLOAD_BYTES
    return limits.REQUEST_BYTES

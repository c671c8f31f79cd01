"""What an open page asks for, as `static/js/live.js` does."""

import re


def key_in(page):
    return re.search(r'<body[^>]* data-watch="([^"]+)"', page)[1]


def poll(client, address, page, **headers):
    """`page` is the HTML that the address last gave."""
    return client.get(address, {"watch": key_in(page)}, headers=headers)

"""Reading a page's forms, to send them as a browser would."""

import html
import re


def hidden_inputs(markup):
    found = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', markup)
    return {name: html.unescape(value) for name, value in found}

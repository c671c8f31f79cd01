"""Discord's limits, as its developer documentation gives them. Lengths are in characters."""

MESSAGE = 2000
EMBED_DESCRIPTION = 4096
ROWS = 5
BUTTON_LABEL = 80
BUTTON_URL = 512
# Of a menu's options and of a command's suggestions alike.
CHOICES = 25
CHOICE = 100
MODAL_TITLE = 45
MODAL_INPUTS = 5
INPUT_LABEL = 45
INPUT_HINT = 100
INPUT_TEXT = 4000
NONCE = 25

"""Every limit on size, set well above real play. docs/limits.md lists them."""

from datetime import timedelta

REQUEST_BYTES = 4_000_000
ADDRESS_CHARACTERS = 16_000
FORM_FIELDS = 10_000
POST_CHARACTERS = 50_000
LINE_CHARACTERS = 200
NAME_CHARACTERS = 60
LIST_ITEMS = 200
# In all the changes of one proposal. Each is checked with the game locked.
SETTINGS_GIVEN = 500
SETTINGS_CHARACTERS = 100_000
KEY_CHARACTERS = 255
TYPED_MOVES = 20
CHANGES = 50
EDITS = 50
# In carrying out one proposal. Each edit searches its whole rule, and each change rewrites one.
SEARCHED_CHARACTERS = 5_000_000
REWRITTEN_CHARACTERS = 1_000_000
# The most for work that is done again and again: in a preview, or for each pair of proposals.
SEARCHED_LIGHTLY = 1_000_000
TRACKERS = 50
KINDS = 50
THING_FIELDS = 30
THINGS = 20_000
DRAFTS = 50
MENTIONS = 50
TOKENS = 50
BOTS = 5
WEBHOOKS = 5
URL_CHARACTERS = 500
JSON_DEPTH = 32
MARKDOWN_DEPTH = 20
TABLE_CELLS = 10_000
MARKDOWN_MARKS = 10_000
# Of the texts that one page compares, before and after.
REDLINED_CHARACTERS = 150_000

READ_BYTES = 4_000_000
READ_CHARACTERS = 1_500_000
READ_LINES = 60_000
READ_RULES = 2_000
READ_PROPOSALS = 200
# Quotation marks, brackets, bullets and stops in a text of proposals. Each is a place to look for an instruction.
READ_MARKS = 100_000
READ_PLAYERS = 500
READ_THINGS = 2_000
IMPORT_BYTES = 20_000_000
READ_WARNINGS = 5_000
HOUSE_ACTIONS = 50
CLERK_ACTIONS = 10
EFFECTS = 20
ACTION_INPUTS = 5
OFFICES = 20
DICE = 20
DIE_SIDES = 1000
LOTS = 100
POLL_OPTIONS = 30
OPEN_QUESTIONS = 20
PAGES = 500
REASON_CHARACTERS = 5000
NOTICED_WAITS = 500
# A step is one effect or die for one member. A clerk's action rests after this many with nobody posting.
CLERK_STEPS_UNWATCHED = 50_000
CLERK_STEPS_A_RUN = 25
CLERK_FACES = 100
CLERK_LINES = 30

LARGEST_NUMBER = 10**9
DECIMAL_PLACES = 6

LONGEST_DURATION = timedelta(days=3653)
SHORTEST_INTERVAL = timedelta(minutes=1)
FIRST_YEAR = 1970
LAST_YEAR = 2999

FORMULA_CHARACTERS = 500
FORMULA_DEPTH = 30
FORMULA_DIGITS = 30

DEADLINES_PER_ADVANCE = 500

"""Every limit on size, set well above real play. docs/limits.md lists them."""

from datetime import timedelta

REQUEST_BYTES = 4_000_000
# For a request that can hold a picture or some other file.
UPLOAD_BYTES = 30_000_000
# For one that holds an export. It has room for the rest of the form.
IMPORT_REQUEST_BYTES = 210_000_000
ADDRESS_CHARACTERS = 16_000
FORM_FIELDS = 10_000
POST_CHARACTERS = 50_000
LINE_CHARACTERS = 200
NAME_CHARACTERS = 60
DESCRIPTION_CHARACTERS = 300
LIST_ITEMS = 200
# In all the changes of one proposal. Each is checked with the game locked.
SETTINGS_GIVEN = 500
SETTINGS_CHARACTERS = 100_000
KEY_CHARACTERS = 255
TYPED_MOVES = 20
TOPIC_CHARACTERS = 100
POST_EDITS = 20
EDITING_PERIOD = timedelta(days=1)
# Lists mark what is unread among this many of a game's latest posts.
UNREAD_POSTS = 2000
CHANGES = 50
EDITS = 50
# In carrying out one proposal. Each edit searches its whole rule, and each change rewrites one.
SEARCHED_CHARACTERS = 5_000_000
REWRITTEN_CHARACTERS = 1_000_000
# Each rule that is rewritten counts as at least this, since it is a row to save however short it is.
REWRITTEN_A_RULE = 500
# In one game. A ballot opens, and a schedule changes, for all of them at once.
UNFINISHED_PROPOSALS = 1_000
# Past this, a post's notes count the rules that each proposal changes, and no longer name them.
NOTES_CHARACTERS = 1_000_000
# The most for work that is done again and again: in a preview, or for each pair of proposals.
SEARCHED_LIGHTLY = 1_000_000
# For trying all the pairs of a game's unfinished proposals. Each proposal adds a share, so that a few cannot use it all.
PAIRED_CHARACTERS = 100_000_000
PAIRED_A_PROPOSAL = 100_000
# Of settings, over all the pairs whose merged settings are checked.
MERGES_CHECKED_CHARACTERS = 1_000_000
TRACKERS = 50
KINDS = 50
THING_FIELDS = 30
THINGS = 20_000
PROPOSAL_FIELDS = 30
DEPENDENCIES = 20
DEPENDANTS = 20
DRAFTS = 50
MENTIONS = 50
# Of what falls due from every member at one time, each of which is a notice to them all.
DUES_TOLD = 20
# A leaver's inactive proposals that are withdrawn in one post.
WITHDRAWN_AT_ONCE = 10
TOKENS = 50
BOTS = 5
WEBHOOKS = 5
URL_CHARACTERS = 500
DEVICES = 10
PUSH_URL_CHARACTERS = 2_000
JSON_DEPTH = 32
MARKDOWN_DEPTH = 20
TABLE_CELLS = 10_000
MARKDOWN_MARKS = 10_000
# Of the texts that one page compares, before and after.
REDLINED_CHARACTERS = 150_000
# Of one post's notes as HTML, in a list of posts.
SHOWN_NOTES_CHARACTERS = 30_000
# A larger rulebook is shown, listed and downloaded in parts. Any that can be brought in at once has only one.
PART_CHARACTERS = 1_500_000
PART_RULES = 2_100

PICTURE_BYTES = 25_000_000
PICTURE_PIXELS = 65_000_000
# A larger picture is scaled down.
KEPT_PIXELS = 4_000_000
KEPT_SIDE = 8_000
POST_PICTURES = 50
ACCOUNT_PICTURE_BYTES = 200_000_000
UNPOSTED_PICTURE_KEPT = timedelta(days=30)

READ_BYTES = 4_000_000
READ_FILES = 500
READ_TAGS = 50_000
READ_TAG_DEPTH = 100
READ_CHARACTERS = 1_500_000
READ_LINES = 60_000
READ_RULES = 2_000
READ_PROPOSALS = 500
# In one part of a proposal, outside its quotations. A longer one is left to a person.
READ_SENTENCES = 300
# Quotation marks, brackets, bullets and stops in a text of proposals. Each is a place to look for an instruction.
READ_MARKS = 100_000
READ_COLUMNS = 100
READ_PLAYERS = 500
READ_THINGS = 2_000
IMPORT_BYTES = 200_000_000
# An account may make only a few imports a day that are over this.
LARGE_IMPORT_BYTES = 20_000_000
# A row is the most of a file that is in memory at once.
IMPORT_ROW_CHARACTERS = 20_000_000
IMPORT_PICTURES = 2_000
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
# Lapsed turns, empty ballots and the like. Each kind rests after this many with nobody posting.
RECURRENCES_UNWATCHED = 1_000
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
# Of formulas, in looking once at which of a game's open votes can close early.
EARLY_CLOSE_STEPS = 500_000

DEADLINES_PER_ADVANCE = 500

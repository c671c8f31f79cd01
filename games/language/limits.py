"""The limits that keep a script from slowing the site. docs/limits.md lists them."""

SCRIPT_CHARACTERS = 20_000
FUNCTIONS = 1_000
ACTIONS = 200
PARAMETERS = 20
# Both of a function's own nesting, and of calls within calls.
DEPTH = 30
# The nesting of all the functions in one chain of calls, added up. It keeps a run well within Python's own stack.
DEPTH_IN_ALL = 200

STEPS = 100_000
CHANGES = 5_000
DRAWS = 200
TRIGGER_DEPTH = 10
# Each repeal is a post and a transaction of its own, and so is charged as this many steps.
STEPS_A_REPEAL = 5_000

DIGITS = 30
TEXT_CHARACTERS = 50_000
ITEMS = 20_000
CHARACTERS_A_STEP = 100

TIMERS_AND_MOTIONS = 10_000
# With no post by a member, scripts rest after either of these.
STEPS_UNWATCHED = 5_000_000
POSTS_UNWATCHED = 1_000
# A run that does next to nothing still costs a transaction, so it counts as this many steps towards a rest.
STEPS_A_RUN = 100

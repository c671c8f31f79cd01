"""What to write instead, for the slips that players make. Each hint is a sentence with a space before it, or nothing."""

from collections.abc import Iterable

from games.language.errors import did_you_mean
from games.language.types import DURATION, MEMBER, NUMBER, TEXT, TIME, TRUTH, Type, list_of

# What someone who knows Python might reach for.
PYTHONS_OWN = {
    "print": "Write say(...).",
    "str": 'To make a text of a value, write f"{...}".',
    "int": "Write floor(...) for a number, or number(...) for a text.",
    "float": "Write number(...).",
    "pow": "Write power(2, 10).",
    "list": "Write [each for each in ...].",
    "set": "To have each item once, start with [] and append those that are not in it.",
    "random": 'Write roll("1d6"), pick(...) or shuffle(...).',
    "format": 'To put a value in a text, write f"You have {me.coins}."',
    "items": "Write for key in table, and then table[key].",
    "enumerate": "Write for place in range(len(items)), and then items[place].",
    "zip": "Write for place in range(len(items)), and then items[place].",
    "reversed": "Write items[::-1].",
    "reverse": "Write items = items[::-1].",
    "sort": "Write sorted(...).",
    "pop": "Take items[-1], and then write items = items[:-1].",
    "clear": "Set it to [].",
    "extend": "Join two lists with +=.",
    "insert": "Write items = items[:place] + [item] + items[place:].",
    "months": "A month has no one length. Write now.plus_months(3).",
    "years": "A year has no one length. Write now.plus_months(12).",
}
A_LENGTH_OF_TIME = " Write a length of time as days(3) or hours(12)."
ONLY_A_TRUTH = ' An "and" or an "or" gives only True or False. To choose between two values, write: a if a else b.'
BY_TYPES = {
    (TEXT, MEMBER): ' To find a member by name, write member("...").',
    (TEXT, NUMBER): " Write a number with no quotation marks, or read a text as one with number(...).",
    (TEXT, TRUTH): " Write True or False with no quotation marks.",
    (TEXT, TIME): ' Write a time as time("2031-03-01 12:00").',
    (TEXT, DURATION): A_LENGTH_OF_TIME,
    (NUMBER, DURATION): A_LENGTH_OF_TIME,
    (DURATION, NUMBER): " To count the days in it, divide it by days(1).",
    (MEMBER, list_of(MEMBER)): " Put it in square brackets.",
    (TEXT, list_of(TEXT)): " Put it in square brackets.",
}


def instead_of(name: str, known: Iterable[str]) -> str:
    return f" {PYTHONS_OWN[name]}" if name in PYTHONS_OWN else did_you_mean(name, known)


def how_to_mend(given: Type, wanted: Type) -> str:
    if given == TRUTH:
        return ONLY_A_TRUTH
    if wanted.name == "text" and given == MEMBER:
        return ' Keep their .name, and find them again with member("...").'
    if wanted.name == "text" and given.name != "list":
        return ' To make a text of it, write f"{...}".'
    return BY_TYPES.get((given, wanted), "")

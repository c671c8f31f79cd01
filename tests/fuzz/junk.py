"""Values that have broken other programs, and ways to spoil a sound text or a sound piece of JSON with them."""

import copy
import re

NUMBERS = [0, 1, -1, 2, 7, 999, 10**9, -(10**9), 10**9 + 1, 2**30 - 1, 2**31, 2**63, -(2**63) - 1, 10**40]
TEXTS = [
    *("", " ", "\n", "\r\n", "\t", "\0", "a\0b", "\ud800", "a\udfffb", "\x1c", "\x85", "\u2028", "\u202e", "\ufeff"),
    *("\u00b2", "\u0663", "\u2167", "\u00df", "\u0130", "\u01f0", "\ufdfa", "\U0001d11e", "e\u0301", "\uffff"),
    *map(str, NUMBERS),
    *("9" * 5000, "-", "+", ".", "-0", "0.0000001", "0.5", "1e999", "NaN", "Infinity", "0x10", "1_0", "1/0", "1.1.1"),
    *("0001-01-01", "9999-12-31", "2031-02-30", "0001-01-01T00:00+23:59", "9999-12-31T23:59-23:59", "2999-12-31T23:59"),
    *("1970-01-01T00:00Z", "P3653D", "PT1S", "PT0S", "P" + "9" * 30 + "D", "99d9999999999", "0d0", "Z99"),
    *("%", "%s", "{0}", "{", "${", "\\", "'", '"', "*", "(", "[", "]]", "<b>", "&#0;", "&#xD800;", "=1+1", "../..", "//"),
    *("null", "true", "None", "clerk", "__class__", "a,b", "a:b", "a" * 61, "a" * 201, "\u00e9" * 200, "a " * 3000),
]  # fmt: skip
VALUES = [None, True, False, [], {}, [[]], [None], [""], {"": ""}, {"kind": []}, {"\ud800": 1}, *NUMBERS]


def spoilt_text(text, random):
    """A few cuts, repeats and insertions, made where the words and signs meet."""
    pieces = re.findall(r"\d+|[^\W\d]+|\s+|.", text, re.DOTALL) or [""]
    for _ in range(random.choice([1, 1, 2, 3, 8])):
        start = random.randrange(len(pieces) + 1)
        end = start + random.choice([0, 1, 1, 1, 2, 10])
        repeated = pieces[start:end] * random.choice([2, 40])
        pieces[start:end] = random.choice([[], [random.choice(TEXTS)], [random.choice(pieces or TEXTS)], repeated])
    return "".join(pieces)


def places(value):
    """Each holder and key within it."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def spoil(holder, key, random):
    """Mostly with a value of the same type, which gets further than one of another."""
    was, way = holder[key], random.random()
    if way < 0.1:
        del holder[key]
    elif way < 0.3 or was is None:
        holder[key] = copy.deepcopy(random.choice(random.choice([VALUES, VALUES, TEXTS])))
    elif isinstance(was, bool):
        holder[key] = not was
    elif isinstance(was, int):
        holder[key] = random.choice([was - 1, was + 1, -was, *NUMBERS])
    elif isinstance(was, str):
        holder[key] = random.choice(TEXTS) if way < 0.7 else spoilt_text(was, random)
    else:
        holder[key] = random.choice([[], was * 2, was[::-1], was[1:]]) if isinstance(was, list) else {}


def spoilt(value, random):
    whole = [copy.deepcopy(value)]
    spoil(*random.choice(list(places(whole))), random)
    return whole[0] if whole else None

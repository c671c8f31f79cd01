"""`make soak` runs the tests marked `soak` at their full length. Otherwise each runs a short, seeded part."""

import os

SOAKING = bool(os.environ.get("NOMICSITE_SOAK"))


def length(quick, soaking):
    return soaking if SOAKING else quick

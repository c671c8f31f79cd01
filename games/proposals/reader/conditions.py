"""The words that make an instruction conditional. Whether a condition holds is for a person to say."""

import re
from enum import Enum, auto

CONDITION = re.compile(
    r"\b(?:if|unless|provided|providing|otherwise|whichever|until|except|only when)\b", re.IGNORECASE
)
OPENING_CONDITION = re.compile(
    r"\(?(?:only |but |however, )?(?:if|unless|provided|providing|otherwise|should|when|once|after|upon|on|at the"
    r"|assuming|supposing|in the event|in case|(?:as|so) long as)\b",
    re.IGNORECASE,
)
# With no clause of its own to govern, a condition is about the sentences round it.
GOVERNS_NO_CLAUSE = re.compile(
    r"\A\(?(?:only |but )?(?:if|unless|provided|providing|assuming|(?:as|so) long as)\b(?![^,]*?\bthen\b)[^,]*+(?<! [A-Z])\Z"
    r"|\b(?:do not|don['’]t)(?: do so)?\W*+\Z",
    re.IGNORECASE,
)
# These need no "if": they make the changes wait for something, or offer a choice among them.
PUTS_ALL_IN_DOUBT = re.compile(
    r"\A\W{0,3}(?:or|alternatively|effective|(?:depends|dependent|conditional|contingent) (?:up)?on"
    r"|requires (?:proposal|#)|do (?:all (?:of )?)?(?:this|that|so|the above))\b"
    r"|\b(?:one|either|whichever) of (?:the following|these)\W*+\Z",
    re.IGNORECASE,
)
ON_THE_WHOLE_PROPOSAL = re.compile(
    r"\bthis\s++proposal\s++(?:depends|requires|(?:has|(?:shall|will)\s++have)\s++no\s++effect|only\s++takes\s++effect"
    r"|takes\s++effect\s++only|is\s++(?:void|conditional|contingent|dependent|incompatible))\b",
    re.IGNORECASE,
)
# Words by which a sentence speaks of the proposal's other instructions, earlier ones among them.
LOOKS_BACK = re.compile(
    r"\A(?:this|these|that|those|it|all of (?:this|that|it)|all this|none of|but|however|only|except)\b"
    r"|\b(?:above|foregoing|aforementioned|instead|void|nothing|no (?:further )?effect|in th(?:at|is) case"
    r"|(?:th(?:is|at|ese|ose)|the|previous|preceding) (?:change|amendment|repeal|part|instruction|step)s?"
    r"|this proposal (?:has|does|takes|is|shall|will|fails|only|depends))\b",
    re.IGNORECASE,
)
LOOKS_AHEAD = re.compile(r"\b(?:following|follows|below|rest|remainder|further)\b", re.IGNORECASE)
OF_TAKING_EFFECT = re.compile(
    r"\b(?:takes?|comes? into|has no|have no|has any) (?:further )?(?:effect|force)\b|\bdepends on\b"
)
# In a note, a title or a header, none of which changes anything, these read as a condition on the proposal.
MEANT_AS_A_CONDITION = re.compile(
    r"\A\W{0,3}(?:only (?:if|when|after|once)|unless|provided|(?:effective(?=:| (?:on|from|after|next|when|[0-9]))|takes effect)"
    r"(?!\W++(?:immediately|at once|now)\b)"
    r"|requires\W++(?:proposal|[0-9]))\b"
    r"|\b(?:depends|dependent|conditional|contingent) (?:up)?on (?:proposal|#|P?[0-9])"
    r"|\b(?:if|unless|after|once|when) (?:proposal |#|P)?#?[0-9]{1,9} (?:pass|fail|is |has |does )"
    r"|\b(?:takes? effect|comes? into (?:effect|force)|void|no effect) (?:only|if|unless|after|on|from|next|until|at the)\b",
    re.IGNORECASE,
)


class Reach(Enum):
    """How much of a proposal must be left to a person, along with a sentence that the clerk does not understand."""

    ITSELF = auto()
    THE_REST = auto()
    EVERYTHING = auto()


def reach_of(own_words: str) -> Reach:
    """`own_words` is the sentence without its quotations."""
    before_any_colon = own_words.partition(":")[0].strip()
    if PUTS_ALL_IN_DOUBT.search(before_any_colon) or ON_THE_WHOLE_PROPOSAL.search(before_any_colon):
        return Reach.EVERYTHING
    opens_with_one = bool(OPENING_CONDITION.match(before_any_colon))
    if not (opens_with_one or CONDITION.search(before_any_colon) or OF_TAKING_EFFECT.search(before_any_colon)):
        return Reach.ITSELF
    stands_alone = ":" not in own_words and GOVERNS_NO_CLAUSE.search(before_any_colon)
    if stands_alone or LOOKS_BACK.search(before_any_colon):
        return Reach.EVERYTHING
    return Reach.THE_REST if opens_with_one or LOOKS_AHEAD.search(before_any_colon) else Reach.ITSELF


def is_meant_as_a_condition(aside: str) -> bool:
    return bool(MEANT_AS_A_CONDITION.search(aside) or ON_THE_WHOLE_PROPOSAL.search(aside))

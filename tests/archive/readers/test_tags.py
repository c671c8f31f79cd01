"""References to a rule by its heading's tag, such as `%land-ownership`."""

import pytest

from games.archive.readers.rulesets import links
from games.archive.readers.rulesets.parser import read_rules
from games.engine import limits
from tests.table import Table

RULES = """## <a name='walking'/> Getting about
Players may claim a tile (see %land-ownership).
## Owners {#land-ownership}
Players own tiles.
## Walking
Players must not run.
## Cups
Players drink.
## Cups
Players wash up.
## Royal election
Players vote.
"""


def linked(text):
    return links.with_tags_linked(text, links.tags(read_rules(RULES).rules, list("123456")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(see %land-ownership).", "(see [%land-ownership](#rule-2))."),
        ("See [%land-ownership].", "See [%land-ownership](#rule-2)."),
        ("%walking, **%royal-election**", "[%walking](#rule-1), **[%royal-election](#rule-6)**"),
        ("* Go.\n    * See %walking.", "* Go.\n    * See [%walking](#rule-1)."),
        ("`a` %walking `b`", "`a` [%walking](#rule-1) `b`"),
    ],
)
def test_a_tag_becomes_a_link(text, expected):
    assert linked(text) == expected
    assert linked(expected) == expected


@pytest.mark.parametrize(
    "text",
    [
        "See %geese, [%geese] and %walking-sticks.",
        "Two rules could be %cups.",
        "It is 50%walking, or %walking%.",
        "Write `[%walking]` or \\%walking.",
        "~~~\n%walking\n~~~",
        "Write:\n\n    %walking",
        "[See %walking](https://example.org/) and https://example.org/?q=%walking",
    ],
)
def test_what_is_no_reference_to_one_rule_stays_as_it_is(text):
    assert linked(text) == text


def test_links_never_make_a_rule_too_long():
    text = "See %walking.".ljust(limits.POST_CHARACTERS, "a")
    assert linked(text) == text


def test_a_tag_leads_to_the_number_that_its_rule_is_given(db):
    table = Table("blank")
    table.keeper.does("import-rules", text=RULES)
    assert f'href="{table.url("rules/3/")}" rel="nofollow noopener">%land-ownership</a>' in table.keeper.sees(
        "rules/2/"
    )

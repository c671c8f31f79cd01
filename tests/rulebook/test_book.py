import pytest

from tests.changes import amend, enact, renumber, repeal, replace, transmute
from tests.table import day


def history(table, number):
    return [f"{line['revision']}. {line['text']}" for line in table.read(f"rules/{number}/")["history"]]


def adopt(table, *changes):
    return table.carry(table.ada.proposes(*changes))


@pytest.mark.slow
def test_a_rule_keeps_a_line_for_each_event(hats):
    for change in (
        replace("50", "worn", "doffed"),
        renumber("50", "7b"),
        transmute("7b"),
        transmute("7b"),
        repeal("7b"),
    ):
        adopt(hats, change)
    assert history(hats, "7b") == [
        "0. Created by Proposal 1",
        "1. Amended by Proposal 2",
        "2. Renumbered from Rule 50/1 by Proposal 3",
        "3. Transmuted by Proposal 4",
        "4. Transmuted by Proposal 5",
        "4. Repealed by Proposal 6",
    ]
    assert [rule["number"] for rule in hats.read("rules/")["results"]] == ["1"]
    assert "Rule 7b/4(m) : Hats" in hats.ada.sees("rules/50/")


def test_the_book_is_read_as_of_any_post_or_date(hats):
    before = hats.game.last_post
    adopt(hats, replace("50", "worn", "doffed"), enact("51", "Gloves."))

    def texts(query):
        return [rule["text"][:19] for rule in hats.read(f"rulebook/?{query}")["results"][1:]]

    assert texts(f"post={before}") == texts(f"date={day(5).date()}") == ["Red hats are worn.\n"]
    assert texts("") == texts(f"date={day(6).date()}") == ["Red hats are doffed", "Gloves."]
    assert texts("post=1") == []
    assert "doffed" not in hats.ada.sees(f"rules/?post={before}")
    assert "had not been founded" in hats.ada.sees("rules/?date=0001-01-01")
    assert "doffed" in hats.ada.sees("rules/?date=9999-12-31")


def test_the_book_is_searched(hats):
    assert [rule["number"] for rule in hats.read("rules/?q=SHOES+red")["results"]] == ["50"]
    assert "1 rule has" in hats.ada.sees("rules/?q=shoes")


def test_a_sentence_leads_to_its_diff_and_so_to_its_proposal(hats):
    number = adopt(hats, replace("50", "shoes", "<boots>"))
    page = hats.ada.sees("rules/50/")
    assert 'to=2" title="1. Amended by Proposal 2, 9 March 2031" class="later">Red &lt;boots&gt; are not.' in page
    diff = hats.ada.sees("rules/50/compare/?to=2")
    assert "<del>shoes</del><ins>&lt;boots&gt;</ins>" in diff
    assert f'href="{hats.url(f"proposals/{number}/")}"' in diff
    assert hats.ada.client.get(hats.url("rules/50/compare/?to=9")).url == hats.url("rules/50/")


def test_a_repealed_rule_can_be_read_after_its_number_is_used_again(hats):
    adopt(hats, repeal("50"))
    repealed_at = hats.game.last_post
    adopt(hats, enact("50", "Scarves."))
    assert "Scarves" in hats.ada.sees("rules/50/")
    assert "Red hats" in hats.ada.sees(f"rules/50/?post={repealed_at}")


def test_a_rule_that_was_repealed_twice_is_listed_once(hats):
    number = adopt(hats, repeal("50"))
    for outcome in ("rejected", "adopted"):
        hats.keeper.does("correct-outcome", proposal=number, outcome=outcome, reason="Miscounted.")
    assert hats.ada.sees("rules/").count("rules/50/?post=") == 1


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (
            "txt",
            "Rule 50/0(m) : Hats\nRed hats are worn.\n\nRed shoes are not.\n0. Created by Proposal 1, 6 March 2031\n",
        ),
        ("md", "### 50. Hats\n\nRed hats are worn.\n\nRed shoes are not.\n"),
    ],
)
def test_the_book_is_downloaded(hats, ending, expected):
    response = hats.ada.client.get(hats.url(f"rules.{ending}"))
    assert response.content.decode().endswith(expected)
    assert response["Content-Disposition"].startswith("attachment")


@pytest.mark.slow
def test_the_immutable_rule_wins_then_the_one_that_claims_precedence_then_the_lower_number(hats):
    def period():
        return hats.read("settings/")["proposals.period"]

    result = hats.ada.does("propose", title="Slow", changes=[amend("50", settings={"proposals.period": "P5D"})])
    assert "rule 1 outranks rule 50" in result["warnings"][0]
    hats.carry(result["number"])
    assert period() == "P3D"
    adopt(hats, enact("60", precedence=True, settings={"proposals.period": "P6D"}))
    assert period() == "P6D"
    adopt(hats, transmute("50"))
    assert period() == "P5D"

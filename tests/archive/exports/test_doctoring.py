"""Tables altered by someone who works the checksum out again, and leaves the posts' hashes as they were."""

import pytest

from games.archive.exports import verification, verify_standing
from games.archive.exports.exporter import export
from games.archive.exports.verify_tables import ExportedGame
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.turn import Turn
from games.engine.record import table_facts
from games.engine.time import overdue
from tests.archive.doctoring import assert_each_is_caught
from tests.changes import enact, replace
from tests.rights.scene import staged
from tests.rights.story import tell
from tests.table import Table

MILLION = 10**6


@pytest.fixture
def sound(table):
    table.judged("ada")
    rule = table.bob.posts()
    table.judge(rule, "valid")
    table.judge(rule, "illegal")
    gold = enact("50", "Gold is good.", settings={"tracker.gold": {"start": 2}})
    table.keeper.does("correct-rules", changes=[gold, enact("51", "Hats are worn.")], reason="New.")
    table.keeper.does("correct-rules", changes=[replace("51", "Hats", "Caps")], reason="Better.")
    table.keeper.does("correct-rules", changes=[replace("50", "good", "fine")], reason="Better.")
    table.vote(lost := table.ada.proposes(), yes=["ada"], no=["bob", "cy"])
    table.keeper.does("correct-outcome", proposal=lost, outcome="rejected", reason="Closed early.")
    table.vote(table.bob.proposes(enact(text="Bob is kind.")), yes=["ada", "bob"])
    table.ada.does("vote", proposal=2, choice="no")
    table.ada.does("propose-overrule", fantasy_rule=rule, verdict="inconsistent")
    table.ada.does("say", text="For the record.")
    return export(table.game, secrets=False)


ADA, FR, HATS = {"member": "ada"}, {"position": 2}, {"number": "51"}
CLOSE = {"kind": "vote-closes"}
WORDLESS = {"text": "", "input": {}, "salt": ""}
DOCTORINGS = [
    (lambda file: file.set("holdings", ADA, millionths=9 * MILLION), "ada's gold is not as its ledger"),
    (lambda file: file.drop("holdings", **ADA), "ada's gold is not as its ledger"),
    (
        lambda file: file.set("holdings", ADA, millionths=9).set("entries", ADA, millionths=9, change_millionths=9),
        "ledger entries of post",
    ),
    (lambda file: file.drop("holdings", **ADA).drop("entries", **ADA), "ledger entries of post"),
    (lambda file: file.add("wins", member="ada", post=3), "wins of post 3"),
    (lambda file: file.set("rules", HATS, mutable=False), "rule 51 is not as its history"),
    (lambda file: file.set("rules", HATS, text="I win.").set("history", HATS, text="I win."), "rule changes of post"),
    (lambda file: file.set("rules", HATS, text="Hats are worn.").drop("history", **HATS), "rule changes of post"),
    (
        lambda file: file.set("history", HATS, rule=file.rows("history", number="50")[0]["rule"]),
        "rule 51 is under another rule",
    ),
    (lambda file: file.drop("rules", **HATS), "rule 51 is not as its history"),
    (lambda file: file.set("fantasy_rules", FR, verdict_given="valid"), "verdict on FR 0.2"),
    (lambda file: file.set("fantasy_rules", FR, verdict_given=""), "verdict on FR 0.2"),
    (lambda file: file.set("fantasy_rules", FR, author="cy"), "FR 0.2 is not what was posted"),
    (lambda file: file.drop("fantasy_rules", **FR), "FR 0.2 is not what was posted"),
    (lambda file: file.set("proposals", {"number": 1}, status="adopted"), "outcome of proposal 1"),
    (lambda file: file.set("proposals", {"number": 1}, final_tally={"yes": "3"}), "count of proposal 1"),
    (lambda file: file.drop("ballots", proposal=1), "count of proposal 1"),
    (lambda file: file.set("proposals", {"number": 2}, text="Something else."), "2 is not what was proposed"),
    (lambda file: file.set("proposals", {"number": 2}, stored_terms=[]), "not on the terms"),
    (lambda file: file.drop("changes", proposal=2), "2 is not what was proposed"),
    (lambda file: file.drop("proposals", number=2), "proposal 2 is missing"),
    (lambda file: file.set("ballots", ADA, choice="yes"), "ada's ballot on proposal 2 is not"),
    (
        lambda file: file.set("ballots", ADA, choice="yes", post=file.rows("posts", action="vote")[-3]["number"]),
        "ada's ballot on proposal 2 is not",
    ),
    (lambda file: file.set("ballots", ADA, choice="yes", assumed=True), "ada's ballot on proposal 2 is not"),
    (lambda file: file.set("ballots", ADA, member="cy"), "cy's ballot on proposal 2 is not"),
    (lambda file: file.drop("ballots", **ADA), "ada's ballot on proposal 2 is missing"),
    (lambda file: file.set("members", {"name": "ada"}, keeper=True), "its members are not as"),
    (lambda file: file.set("deadlines", CLOSE, at="2031-09-09T00:00:00Z"), "its deadlines are not as"),
    (lambda file: file.drop("deadlines", **CLOSE), "its deadlines are not as"),
    (lambda file: file.set("rounds", {}, winner="ada"), "its rounds are not as"),
    (lambda file: file.set("eligibility", ADA, granted=9**15), "its members' times of eligibility are not as"),
    (lambda file: file.drop("eligibility", **ADA), "its members' times of eligibility are not as"),
    (lambda file: file.set("fantasy_rules", FR, penalty=0), "its fantasy rules are not as"),
    (lambda file: file.set("overrules", {}, verdict="valid"), "overrule 3 is not as its last post"),
    (lambda file: file.set("overrules", {}, fantasy_rule=[0, 1]), "overrule 3 is not as its last post"),
    (lambda file: file.drop("overrules"), "proposal 3 is not of the kind"),
    (lambda file: file.drop("overrules").set("proposals", {"number": 3}, kind="amendment"), "overrule 3 is missing"),
    (lambda file: file.set("proposals", {"number": 3}, kind="amendment"), "proposal 3 is not of the kind"),
    (lambda file: file.set("proposals", {"number": 2}, kind="keeper"), "proposal 2 is not of the kind"),
    (lambda file: file.set("rounds", {}, judge_resigned=True), "its rounds are not as"),
    (lambda file: file.set("keeper_vote_terms", {}, stored_terms=[]), "its keeper vote terms are not as"),
    (lambda file: file.set("posts", {}, hidden=True, **WORDLESS), "not hidden or shown as"),
    (lambda file: file.set("posts", {}, sealed=True, **WORDLESS), "never sealed"),
    (lambda file: file.set("posts", {}, facts={"FR 0.2": "valid"}), "does not match its hash"),
]


def test_scores_rules_verdicts_and_votes_cannot_be_doctored(sound):
    assert_each_is_caught(sound, DOCTORINGS)


def test_a_hidden_post_does_not_shelter_a_proposal_that_it_did_not_word(table):
    table.ada.proposes(enact(text="Ada is rude."))
    first_wording = table.game.last_post
    table.ada.does("edit-proposal", proposal=1, title="Better", changes=[enact(text="Ada is kind.")])
    table.keeper.does("hide", post=first_wording, reason="Rude.")
    doctorings = [(lambda file: file.set("proposals", {}, edit_posts=[]).drop("changes"), "1 is not what was proposed")]
    assert_each_is_caught(export(table.game, secrets=False), doctorings)


@pytest.mark.slow
def test_no_column_that_decides_a_game_can_be_doctored(db):
    with staged() as scene:
        tell(scene)
        sound = export(scene.game, secrets=False)
    for table in table_facts.vouched_tables().values():
        section, name = table.name.split(".")
        rows = sound["sections"][section][name]
        row = next(each for each in reversed(rows) if each.get("kind") != "silence-ends")
        for column in table.rows.vouched.split():
            was, row[column] = row[column], "doctored"
            assert list(verify_standing.differing_tables(ExportedGame(sound["sections"]))) == [table.name], column
            row[column] = was


def test_a_deadline_that_was_settled_with_no_post_is_owned_up_to_until_the_next_post(db):
    idle = '@every("1 hour")\ndef idle():\n    pass'
    table = Table("blank", {"script.idle": idle}).join("ada")
    assert verify_standing.what_is_not_covered(export(table.game, secrets=False)) == ""

    posts = table.game.last_post
    with locked(table.row.pk) as game:
        overdue.settle_overdue(game, game.next_deadline_at)
    made = export(table.game, secrets=False)
    assert verification.verify(made).posts == posts
    assert "its deadlines" in verify_standing.what_is_not_covered(made)

    table.ada.does("say", text="Hello.")
    assert verify_standing.what_is_not_covered(export(table.game, secrets=False)) == ""


def test_a_vouched_table_is_never_changed_without_a_post(table):
    with locked(table.row.pk) as game:
        game.members.named("ada").update(keeper=True)
        finish(Turn(game, game.now(), cause="example"))
    assert "brought its records up to date" in table.said()
    verification.verify(export(table.game, secrets=False))

"""Tables altered by someone who works the checksum out again, and leaves the posts' hashes as they were."""

import copy

import pytest

from games.archive.exports import verification
from games.archive.exports.exporter import export
from tests.changes import enact, replace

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
    table.ada.does("say", text="For the record.")
    return export(table.game, secrets=False)


class File:
    def __init__(self, made):
        self.made = copy.deepcopy(made)
        self.tables = {name: rows for section in self.made["sections"].values() for name, rows in section.items()}

    def rows(self, table, **where):
        found = [row for row in self.tables[table] if where.items() <= row.items()]
        assert found, (table, where)
        return found

    def set(self, table, where, **values):
        self.rows(table, **where)[-1].update(values)
        return self

    def drop(self, table, **where):
        self.tables[table].remove(self.rows(table, **where)[-1])
        return self


ADA, FR, HATS = {"member": "ada"}, {"position": 2}, {"number": "51"}
WORDLESS = {"text": "", "input": {}, "salt": ""}
DOCTORINGS = [
    (lambda file: file.set("holdings", ADA, millionths=9 * MILLION), "ada's gold is not as its ledger"),
    (lambda file: file.drop("holdings", **ADA), "ada's gold is not as its ledger"),
    (
        lambda file: file.set("holdings", ADA, millionths=9).set("entries", ADA, millionths=9, change_millionths=9),
        "ledger entries of post",
    ),
    (lambda file: file.drop("holdings", **ADA).drop("entries", **ADA), "ledger entries of post"),
    (lambda file: file.tables["wins"].append({"member": "ada", "post": 3}) or file, "wins of post 3"),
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
    (lambda file: file.set("posts", {}, hidden=True, **WORDLESS), "not hidden or shown as"),
    (lambda file: file.set("posts", {}, sealed=True, **WORDLESS), "never sealed"),
    (lambda file: file.set("posts", {}, facts={"FR 0.2": "valid"}), "does not match its hash"),
]


def test_scores_rules_verdicts_and_votes_cannot_be_doctored(sound):
    verification.verify(sound)
    for doctor, reason in DOCTORINGS:
        made = doctor(File(sound)).made
        with pytest.raises(verification.InvalidExport, match=reason):
            verification.verify(made | {"checksum": verification.checksum(made)})

"""Whether an export's thread, once its hashes are known to hold, bears out its tables. It needs no database.

Whatever grows with the game is kept in a `Scratch`, and not in memory.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from games.archive.exports.reader import as_list
from games.archive.exports.scratch import DiskDict, Groups, Scratch
from games.engine.record import facts, hashes
from games.ledger.vouched_tables import ENTRIES, WINS
from games.rulebook.vouched_tables import HISTORY, RULE_COLUMNS
from games.state.vouched_tables import HAND_CHANGES, VERSIONS, is_sealed

Row = dict[str, Any]
UNDECIDED = ("waiting", "open")
VOTING = ("vote", "vote-on-ballot")
PROPOSING = ("propose", "edit-proposal")
# The kinds of proposal that keep what they would do in a table of their own.
KINDS_TABLES = {"overrule": ("rounds", "overrules"), "keeper": ("proposals", "keeper_votes")}
PROPOSALS_OWN = ((facts.FIELDS, "field_values", "fields"), (facts.DEPENDENCIES, "depends_on", "dependencies"))


class ExportedGame:
    def __init__(self, sections: Mapping[str, Row]) -> None:
        self.sections = sections
        self.scratch = Scratch()
        self.dictionary = self.scratch.dictionary

    @cached_property
    def posts(self) -> Sequence[Row]:
        return as_list(self.sections["thread"]["posts"])

    @cached_property
    def last_word(self) -> DiskDict:
        return self.dictionary(fact for post in self.posts for fact in post["facts"].items())

    def rows(self, section: str, table: str) -> Sequence[Row]:
        return as_list(self.sections.get(section, {}).get(table, ()))

    def grouped(self, section: str, table: str, column: str) -> Groups:
        return self.groups(self.rows(section, table), column)

    def groups(self, rows: Iterable[Row], column: str) -> Groups:
        return Groups(self.scratch, rows, column)

    def by_post(self, section: str, table: str) -> Iterator[Row]:
        return self.scratch.sorted(self.rows(section, table), "post")

    def post(self, number: int) -> Row:
        return self.posts[number - 1] if 1 <= number <= len(self.posts) else defaultdict(str)

    def stated(self, fact: str) -> DiskDict:
        """By subject."""
        start = fact.format("")
        found = self.dictionary()
        for name, value in self.last_word.pairs():
            if name.startswith(start):
                found[name.removeprefix(start)] = value
        return found


def lacks_its_seal(post: Row) -> bool:
    """Whether it has a seal, and the file does not have what is under it."""
    return hashes.SEALED_INPUT in post["facts"] and not post["seal_salt"]


def _keys_of_both(one: DiskDict, other: DiskDict) -> Iterator[Any]:
    yield from one
    yield from (key for key in other if key not in one)


def _differing(one: DiskDict, other: DiskDict) -> Iterator[Any]:
    """An absent value is the same as an empty one."""
    for key in _keys_of_both(one, other):
        if (one.get(key) or None) != (other.get(key) or None):
            yield key


def _hidden_and_sealed(record: ExportedGame) -> Iterator[str]:
    """Or any post's words could be taken out, by calling it hidden."""
    stated = record.stated(facts.VISIBILITY)
    for post in record.posts:
        if post["hidden"] != (stated.get(str(post["number"])) == "hidden"):
            yield f"post {post['number']} is not hidden or shown as the keepers left it"
        if post["sealed"] and facts.SEALED not in post["facts"]:
            yield f"post {post['number']} was never sealed"


def _vouched_rows(record: ExportedGame) -> Iterator[str]:
    # The site's own tables are imported by name, so that they are checked even where Django has loaded no package.
    tables = dict.fromkeys([ENTRIES, WINS, HISTORY, VERSIONS, HAND_CHANGES, *facts.VOUCHED_TABLES.values()])
    stated = {table.name: record.dictionary() for table in tables}
    for post in record.posts:
        for name in stated.keys() & post["facts"].keys():
            stated[name][post["number"]] = post["facts"][name]
    for table in tables:
        found = record.dictionary()
        for row in record.rows(table.section, table.name):
            if table is VERSIONS and is_sealed(row):
                continue
            so_far = found.get(row["post"], "")
            found[row["post"]] = table.with_row(so_far, row)
        for number in _differing(stated[table.name], found):
            yield f"the {table.title} of post {number} are not those that it made"


def _sealed_rows(record: ExportedGame) -> Iterator[str]:
    """A post whose seal has been left out can have none."""
    stated, found = record.dictionary(), record.dictionary()
    for post in record.posts:
        if post.get("seal_salt"):
            stated[post["number"]] = post["facts"].get(facts.SEALED_ROWS)
            found[post["number"]] = facts.no_sealed_rows(post["seal_salt"])
    for row in filter(is_sealed, record.rows(VERSIONS.section, VERSIONS.name)):
        found[row["post"]] = VERSIONS.with_row(found.get(row["post"], ""), row)
    for number in _differing(stated, found):
        yield f"the secret things of post {number} are not as it left them"


def _values(record: ExportedGame) -> Iterator[str]:
    def last(rows: Iterable[Row]) -> DiskDict:
        return record.dictionary(((row["member"], row["tracker"]), row["words"] or row["millionths"]) for row in rows)

    entries = record.by_post("ledger", "entries")
    for member, tracker in _differing(last(entries), last(record.rows("ledger", "holdings"))):
        yield f"{member or 'the game'}'s {tracker} is not as its ledger leaves it"


def _things(record: ExportedGame) -> Iterator[str]:
    """The posts vouch for each version of a thing. Which of them counts at any time must follow from their order."""
    versions = record.grouped("state", "things", "number")
    for number in versions.values():
        pairs = itertools.pairwise(itertools.chain(versions.of(number), [None]))
        if not all(_is_followed_by(record, version, later) for version, later in pairs if version):
            yield f"thing {number} is not as its history leaves it"


def _is_followed_by(record: ExportedGame, version: Row, later: Row | None) -> bool:
    """At once, or after secret versions that the file has left out."""
    next_post = later["post"] if later else None
    if later and later["post"] < version["post"]:
        return False
    replaced_in = version["replaced_post"]
    if replaced_in == next_post:
        return True
    if replaced_in is None or not version["post"] <= replaced_in <= (next_post or len(record.posts)):
        return False
    return lacks_its_seal(record.post(replaced_in))


def _rules(record: ExportedGame) -> Iterator[str]:
    latest, holders = record.dictionary(), record.dictionary()
    for line in record.by_post("rulebook", "history"):
        if not line["has_wording"]:
            continue
        # The posts vouch for each line, but only its number says which rule it belongs to.
        before = latest.get(line["rule"])
        if before and before["in_force"]:
            del holders[before["number"]]
        if line["number"] in holders and (line["in_force"] or not before or before["in_force"]):
            yield f"a line of the history of rule {line['number']} is under another rule"
        if line["in_force"]:
            holders[line["number"]] = line["rule"]
        latest[line["rule"]] = line
    rules = record.dictionary(enumerate(record.rows("rulebook", "rules"), 1))
    for place in _keys_of_both(latest, rules):
        last, rule = latest.get(place), rules.get(place)
        if last is None or rule is None or any(last[name] != rule[name] for name in RULE_COLUMNS):
            yield f"rule {(rule or latest[place])['number']} is not as its history leaves it"


def _verdicts(record: ExportedGame) -> Iterator[str]:
    rows = record.rows("rounds", "fantasy_rules")
    rules = record.dictionary((f"{rule['round']}.{rule['position']}", rule) for rule in rows)
    postings = (post for post in record.posts if post["action"] == "post-fantasy-rule")
    posted = record.dictionary((post["result"]["number"], post) for post in postings)
    for number in _keys_of_both(posted, rules):
        rule, post = rules.get(number), posted.get(number)
        as_posted = rule and post and (rule["post"], rule["author"]) == (post["number"], post["author"])
        if not (rule and post and as_posted and (post["hidden"] or rule["text"] == post["text"])):
            yield f"FR {number} is not what was posted"
    verdicts = record.dictionary((number, rule["verdict_given"]) for number, rule in rules.pairs())
    for number in _differing(record.stated(facts.VERDICT), verdicts):
        yield f"the verdict on FR {number} is not the one that was given"


def _proposals(record: ExportedGame) -> Iterator[str]:
    proposals = record.dictionary((str(each["number"]), each) for each in record.rows("proposals", "proposals"))
    statuses = ((number, each["status"]) for number, each in proposals.pairs())
    outcomes = record.dictionary((number, status) for number, status in statuses if status not in UNDECIDED)
    for number in _differing(record.stated(facts.OUTCOME), outcomes):
        yield f"the outcome of proposal {number} is not the one that was declared"
    for fact, column, what in PROPOSALS_OWN:
        given = ((number, each.get(column)) for number, each in proposals.pairs())
        found = record.dictionary((number, facts.digest(value)) for number, value in given if value)
        for number in _differing(record.stated(fact), found):
            yield f"the {what} of proposal {number} are not those that it was given"
    openings = record.stated(facts.OPENING)
    for number, each in proposals.pairs():
        if each["status"] == "open" and openings.get(number) != facts.digest(each["opened_post"], each["stored_terms"]):
            yield f"the vote on proposal {number} is not on the terms with which it opened"
    changes = record.grouped("proposals", "changes", "proposal")
    # From the thread, since a proposal's row could cite any hidden post.
    wordings = (post for post in record.posts if post["action"] in PROPOSING)
    is_hidden = record.dictionary((str(post["result"]["number"]), post["hidden"]) for post in wordings)
    for number, stated in record.stated(facts.WORDING).pairs():
        if not (proposal := proposals.get(number)):
            yield f"proposal {number} is missing"
        elif _may_yet_apply(proposal) and not is_hidden.get(number):
            in_order = sorted(changes.of(proposal["number"]), key=lambda each: each["position"])
            asked = [each["asked"] for each in in_order]
            if facts.wording(proposal["title"], proposal["text"], asked) != stated:
                yield f"proposal {number} is not what was proposed"


def _kinds_of_proposal(record: ExportedGame) -> Iterator[str]:
    """Or an overrule or a vote on a keeper could be passed off as an amendment that changes nothing."""
    for kind, table in KINDS_TABLES.items():
        in_its_table = record.dictionary((row["proposal"], True) for row in record.rows(*table))
        for proposal in record.rows("proposals", "proposals"):
            if (proposal["kind"] == kind) != (proposal["number"] in in_its_table):
                yield f"proposal {proposal['number']} is not of the kind that was proposed"


def _may_yet_apply(proposal: Row) -> bool:
    return bool(proposal["status"] in UNDECIDED or proposal.get("hold") == "waiting")


def _votes(record: ExportedGame) -> DiskDict:
    """Each member's last vote that can be read, by proposal, as its post and choice."""
    votes = record.dictionary()
    for post in record.posts:
        if post["action"] in VOTING and (given := post["input"]):
            for number, choice in (given.get("votes") or {given["proposal"]: given["choice"]}).items():
                votes[int(number), post["author"]] = post["number"], choice
    return votes


def _endorsed_in(given: Row, number: int) -> str | None:
    name: str | None = given.get("member") or given.get("members", {}).get(str(number))
    return name


def _was_cast(record: ExportedGame, proposal: Row, ballot: Row, last: tuple[int, str] | None) -> bool:
    if ballot["assumed"]:
        unspoken = (last[0] if last else 0) < ballot["post"] <= proposal["opened_post"]
        return unspoken and (ballot["member"], ballot["choice"]) == (proposal["author"], "yes")
    post = record.post(ballot["post"])
    if post["action"] not in VOTING or post["author"] != ballot["member"]:
        return False
    if post["salt"] and ballot.get("endorses") != _endorsed_in(post["input"], proposal["number"]):
        return False
    return last == (ballot["post"], ballot["choice"]) if post["salt"] else last is None or last[0] < ballot["post"]


def _ballots(record: ExportedGame) -> Iterator[str]:
    proposals = record.dictionary((each["number"], each) for each in record.rows("proposals", "proposals"))
    ballots, votes = record.grouped("proposals", "ballots", "proposal"), _votes(record)
    counts = record.dictionary()
    for number, proposal in proposals.pairs():
        own_ballots = list(ballots.of(number))
        for ballot in own_ballots:
            if not _was_cast(record, proposal, ballot, votes.pop((number, ballot["member"]), None)):
                yield f"{ballot['member']}'s ballot on proposal {number} is not the one that they cast"
        if proposal["final_tally"] is not None:
            cast = sorted([each["post"], each["choice"], each["millionths"] or 0] for each in own_ballots)
            counts[str(number)] = facts.digest(proposal["final_tally"], cast)
    for number in _differing(record.stated(facts.COUNT), counts):
        yield f"the count of proposal {number} is not the one that was taken"
    members = (each for each in record.rows("thread", "members") if each["standing"] == "member")
    joined = record.dictionary((each["name"], each["joined_post"]) for each in members)
    for (number, name), (post, _) in votes.pairs():
        # An edit, a holding over and a resignation each take a ballot away.
        proposal = proposals[number]
        if proposal["status"] == "open" and name in joined and max(proposal["opened_post"], joined[name]) < post:
            yield f"{name}'s ballot on proposal {number} is missing"


# Each gives the faults that it finds.
CHECKS = (
    _hidden_and_sealed,
    _vouched_rows,
    _sealed_rows,
    _values,
    _things,
    _rules,
    _verdicts,
    _proposals,
    _kinds_of_proposal,
    _ballots,
)

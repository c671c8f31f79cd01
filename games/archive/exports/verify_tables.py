"""Whether an export's thread, once its hashes are known to hold, bears out its tables. It needs no database."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from games.engine.record import facts
from games.ledger.vouched_tables import ENTRIES, WINS
from games.rulebook.vouched_tables import HISTORY, RULE_COLUMNS
from games.state.vouched_tables import HAND_CHANGES, VERSIONS

Row = dict[str, Any]
UNDECIDED = ("waiting", "open")
VOTING = ("vote", "vote-on-ballot")


class ExportedGame:
    def __init__(self, sections: Mapping[str, Row]) -> None:
        self.sections, self.posts = sections, sections["thread"]["posts"]
        self.last_word = {name: value for post in self.posts for name, value in post["facts"].items()}

    def rows(self, section: str, table: str) -> list[Row]:
        return list(self.sections.get(section, {}).get(table, ()))

    def post(self, number: int) -> Row:
        return self.posts[number - 1] if 1 <= number <= len(self.posts) else defaultdict(str)

    def stated(self, fact: str) -> dict[str, str]:
        """By subject."""
        start = fact.format("")
        return {name.removeprefix(start): value for name, value in self.last_word.items() if name.startswith(start)}


def faults(sections: Mapping[str, Row]) -> Iterator[str]:
    record = ExportedGame(sections)
    for check in (_hidden_and_sealed, _vouched_rows, _values, _things, _rules, _verdicts, _proposals, _ballots):
        yield from check(record)


def _differing(one: Mapping[Any, Any], other: Mapping[Any, Any]) -> list[Any]:
    """An absent value is the same as an empty one."""
    return [key for key in {**one, **other} if (one.get(key) or None) != (other.get(key) or None)]


def _grouped(rows: Iterable[Row], column: str) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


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
    for table in tables:
        found: dict[int, str] = {}
        for row in record.rows(table.section, table.name):
            so_far = found.get(row["post"], "")
            found[row["post"]] = table.with_row(so_far, row)
        stated = {post["number"]: post["facts"][table.name] for post in record.posts if table.name in post["facts"]}
        for number in _differing(stated, found):
            yield f"the {table.title} of post {number} are not those that it made"


def _values(record: ExportedGame) -> Iterator[str]:
    def last(rows: list[Row]) -> dict[tuple[str | None, str], Any]:
        return {(row["member"], row["tracker"]): row["words"] or row["millionths"] for row in rows}

    entries = sorted(record.rows("ledger", "entries"), key=lambda entry: entry["post"])
    for member, tracker in _differing(last(entries), last(record.rows("ledger", "holdings"))):
        yield f"{member or 'the game'}'s {tracker} is not as its ledger leaves it"


def _things(record: ExportedGame) -> Iterator[str]:
    """The posts vouch for each version of a thing. Which of them counts at any time must follow from their order."""
    for number, versions in _grouped(record.rows("state", "things"), "number").items():
        posts = [version["post"] for version in versions]
        replaced_in = [version["replaced_post"] for version in versions]
        if posts != sorted(posts) or replaced_in != [*posts[1:], None]:
            yield f"thing {number} is not as its history leaves it"


def _rules(record: ExportedGame) -> Iterator[str]:
    latest: dict[int, Row] = {}
    holders: dict[str, int] = {}
    for line in sorted(record.rows("rulebook", "history"), key=lambda line: line["post"]):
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
    rules = dict(enumerate(record.rows("rulebook", "rules"), 1))
    for place, rule in (latest | rules).items():
        if place not in latest or place not in rules or any(latest[place][name] != rule[name] for name in RULE_COLUMNS):
            yield f"rule {rule['number']} is not as its history leaves it"


def _verdicts(record: ExportedGame) -> Iterator[str]:
    rules = {f"{rule['round']}.{rule['position']}": rule for rule in record.rows("rounds", "fantasy_rules")}
    posted = {post["result"]["number"]: post for post in record.posts if post["action"] == "post-fantasy-rule"}
    for number in posted | rules:
        rule, post = rules.get(number), posted.get(number)
        as_posted = rule and post and (rule["post"], rule["author"]) == (post["number"], post["author"])
        if not (rule and post and as_posted and (post["hidden"] or rule["text"] == post["text"])):
            yield f"FR {number} is not what was posted"
    for number in _differing(
        record.stated(facts.VERDICT), {number: rule["verdict_given"] for number, rule in rules.items()}
    ):
        yield f"the verdict on FR {number} is not the one that was given"


def _proposals(record: ExportedGame) -> Iterator[str]:
    proposals = {str(each["number"]): each for each in record.rows("proposals", "proposals")}
    outcomes = {number: each["status"] for number, each in proposals.items() if each["status"] not in UNDECIDED}
    for number in _differing(record.stated(facts.OUTCOME), outcomes):
        yield f"the outcome of proposal {number} is not the one that was declared"
    openings = record.stated(facts.OPENING)
    for number, each in proposals.items():
        if each["status"] == "open" and openings.get(number) != facts.digest(each["opened_post"], each["stored_terms"]):
            yield f"the vote on proposal {number} is not on the terms with which it opened"
    changes = _grouped(record.rows("proposals", "changes"), "proposal")
    for number, stated in record.stated(facts.WORDING).items():
        if not (proposal := proposals.get(number)):
            yield f"proposal {number} is missing"
        elif number not in outcomes and not record.post([proposal["post"], *proposal["edit_posts"]][-1])["hidden"]:
            asked = [each["asked"] for each in sorted(changes[proposal["number"]], key=lambda each: each["position"])]
            if facts.wording(proposal["title"], proposal["text"], asked) != stated:
                yield f"proposal {number} is not what was proposed"


def _votes(record: ExportedGame) -> dict[tuple[int, str], tuple[int, str]]:
    """Each member's last vote that can be read, by proposal, as its post and choice."""
    votes = {}
    for post in record.posts:
        if post["action"] in VOTING and (given := post["input"]):
            for number, choice in (given.get("votes") or {given["proposal"]: given["choice"]}).items():
                votes[int(number), post["author"]] = post["number"], choice
    return votes


def _was_cast(record: ExportedGame, proposal: Row, ballot: Row, last: tuple[int, str] | None) -> bool:
    if ballot["assumed"]:
        unspoken = (last[0] if last else 0) < ballot["post"] <= proposal["opened_post"]
        return unspoken and (ballot["member"], ballot["choice"]) == (proposal["author"], "yes")
    post = record.post(ballot["post"])
    if post["action"] not in VOTING or post["author"] != ballot["member"]:
        return False
    return last == (ballot["post"], ballot["choice"]) if post["salt"] else last is None or last[0] < ballot["post"]


def _ballots(record: ExportedGame) -> Iterator[str]:
    proposals = {each["number"]: each for each in record.rows("proposals", "proposals")}
    ballots, votes = _grouped(record.rows("proposals", "ballots"), "proposal"), _votes(record)
    counts = {}
    for number, proposal in proposals.items():
        for ballot in ballots[number]:
            if not _was_cast(record, proposal, ballot, votes.pop((number, ballot["member"]), None)):
                yield f"{ballot['member']}'s ballot on proposal {number} is not the one that they cast"
        if proposal["final_tally"] is not None:
            cast = sorted([each["post"], each["choice"], each["millionths"] or 0] for each in ballots[number])
            counts[str(number)] = facts.digest(proposal["final_tally"], cast)
    for number in _differing(record.stated(facts.COUNT), counts):
        yield f"the count of proposal {number} is not the one that was taken"
    joined = {
        each["name"]: each["joined_post"] for each in record.rows("thread", "members") if each["standing"] == "member"
    }
    for (number, name), (post, _) in votes.items():
        # An edit, a holding over and a resignation each take a ballot away.
        proposal = proposals[number]
        if proposal["status"] == "open" and name in joined and max(proposal["opened_post"], joined[name]) < post:
            yield f"{name}'s ballot on proposal {number} is missing"

import pytest

from games.engine.text.source import Unreadable
from games.proposals.reader.ballots import House, read_one, read_proposals

SLASHES = "/" * 70
WITH_HEADERS = f"""{SLASHES}
ID: 3
Title: Fewer forks
Adoption index: 2.0
Author: Example Ada
Co-authors:


Repeal Rule 9.

[Nobody uses them.]

{SLASHES}
ID: 4
Title: Cake

Give Example Bob some cake.

{SLASHES}
"""


def test_proposals_under_headers():
    ballot = read_proposals(WITH_HEADERS)
    first, second = ballot.proposals
    assert (first.number, first.title, first.text, first.comments) == (
        3,
        "Fewer forks",
        "Repeal Rule 9.",
        ["Nobody uses them."],
    )
    assert first.headers == {"Adoption index": "2.0", "Author": "Example Ada"}
    assert "Example Ada" in first.prose
    assert "Nobody uses them." in first.prose
    assert second.changes == [{"kind": "by_hand", "text": "Give Example Bob some cake."}]
    assert [remark.line for remark in ballot.warnings] == [17]


def test_one_stray_line_does_not_make_many_proposals_into_one():
    entries = [f"<a name='{n}'/>\n\n## #{n} — Passed\n\nRepeal rule {n}.\n" for n in range(1, 258)]
    entries[40] += "\nProposal 12: as I said.\n"
    ballot = read_proposals("# Tea Room — Proposals\n\n" + "\n".join(entries))
    assert [each.number for each in ballot.proposals] == list(range(1, 258))
    assert (ballot.proposals[0].title, ballot.proposals[0].changes) == ("Proposal 1", [{"kind": "repeal", "rule": "1"}])
    assert 'is marked "Passed"' in ballot.warnings[0].message


@pytest.mark.parametrize(
    "heading", ["## Proposal 8: Open Doors", "### #8 - Open Doors (adopted)", "# Proposals\n\n## 8. Open Doors"]
)
def test_markdown_headings(heading):
    [proposal] = read_proposals(f"{heading}\n\nRepeal Rule 9.\n\n---\n").proposals
    assert (proposal.number, proposal.title, proposal.changes) == (8, "Open Doors", [{"kind": "repeal", "rule": "9"}])


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Repeal Rule 9.", "Repeal Rule 9."),
        ("Title: Forks\nAI: 2\n\nRepeal Rule 9.", "Forks"),
        ("# Forks\n\nRepeal Rule 9.", "Forks"),
    ],
)
def test_one_alone_has_no_number(text, title):
    [proposal] = read_proposals(text).proposals
    assert (proposal.number, proposal.title, proposal.changes) == (None, title, [{"kind": "repeal", "rule": "9"}])


def test_a_bracketed_paragraph_that_heads_a_part_is_no_note():
    proposal = read_one(
        "[A note.]\n\n[Enactment: Jam]\n\nJam is red.\n\n[Another.]\n\n[Repeal: Toast]\n\nRepeal 5.", "", House()
    )
    assert proposal.changes == [
        {"kind": "enact", "title": "Jam", "text": "Jam is red."},
        {"kind": "repeal", "rule": "5"},
    ]
    assert proposal.comments == ["A note.", "Another."]


def test_a_player_makes_one_proposal_at_a_time():
    with pytest.raises(Unreadable, match="has 2 proposals"):
        read_one(WITH_HEADERS, "", House())


@pytest.mark.parametrize(("count", "place"), [(3, 1), (30, 0), (30, 7)])
def test_a_stray_heading_of_a_higher_level_does_not_swallow_the_proposals(count, place):
    pieces = [f"## #{number} - Hats\n\nRepeal Rule 5." for number in range(1, count + 1)]
    pieces.insert(place, "# Proposal 999")
    assert [each.number for each in read_proposals("\n\n".join(pieces)).proposals] == list(range(1, count + 1))


def test_a_proposals_numbered_subheadings_are_not_proposals():
    text = "# Proposal 9\n\n## #1\n\nRepeal Rule 5.\n\n## #2\n\nRepeal Rule 6."
    assert [each.number for each in read_proposals(text).proposals] == [9]

"""`/proposal` and `/due`, each with the buttons that answer what it shows."""

from games.discord import buttons, matching
from games.discord.changes import change_lines
from games.discord.handlers import Option, command, pressed
from games.discord.visitors import Visitor
from games.discord.wire import components, limits
from games.discord.wire.components import Choice
from games.discord.wire.replies import Message, moment
from games.engine.errors import Malformed
from games.engine.models import Due
from games.engine.schema.fields import for_message
from games.engine.text.words import capitalised
from games.engine.time.dues import due_from
from games.pages.visits import Visit
from games.proposals.list_lines import lines_of
from games.proposals.models import UNDECIDED, Proposal, with_their_votes
from games.proposals.procedure.fields import FieldReader
from games.proposals.schedules.batch import BALLOT
from games.proposals.voting.display import outcome_reasons
from games.proposals.voting.display.vote_card import vote_card
from games.proposals.voting.life_cycle import VOTING
from games.scripts.models import Motion
from games.scripts.motions.life_cycle import ANSWERING, how_it_carries, open_in
from games.webhooks.discord_text import cut, plain
from games.webhooks.payloads import quoted_lines

PROPOSALS_SEARCHED = 1000
OUTLOOKS = {"adopted": "pass", "rejected": "fail", "no_quorum": "lack a quorum"}
NAMES_CHARACTERS = 150


def _titles(visitor: Visitor) -> list[Choice]:
    newest = visitor.seat.game.proposals.order_by("-number").values_list("number", "title", "status")
    undecided_first = sorted(newest[:PROPOSALS_SEARCHED], key=lambda row: row[2] not in UNDECIDED)
    return [(str(number), f"{number}. {title}") for number, title, _ in undecided_first]


@command(
    "proposal",
    "Read a proposal and vote on it, or list those that are undecided",
    Option("proposal", "Its number, or words of its title", choices=_titles),
)
def show_proposal(visitor: Visitor) -> Message:
    typed = visitor.interaction.options.get("proposal", "").strip()
    if not typed:
        return _undecided(visitor.seat)
    number = typed if typed.isdecimal() else matching.meant(typed, _titles(visitor))
    if number is None:
        raise Malformed.at("proposal", message=f'No one proposal is called "{for_message(typed)}". Give its number.')
    return _proposal(visitor.seat, number)


def _undecided(seat: Visit) -> Message:
    proposals = seat.game.proposals.filter(status__in=UNDECIDED).defer("text", "html").order_by("number")
    found = lines_of(seat, proposals)
    lines = []
    for line in found:
        standing = f"closes {moment(line.closes_at, 'R')}" if line.closes_at and not seat.game.paused_at else line.label
        voted = ", and you have voted" if line.has_voted else ""
        lines.append(f"- **Proposal {line.proposal.number}.** {plain(line.proposal.title)} ({standing}{voted})")
    rows = buttons.rows_for([line.proposal for line in found if line.may_vote], limits.ROWS - 1, is_named=True)
    link = components.row(components.link("All proposals", seat.game.url("proposals")))
    return Message(lines or ["No proposal is undecided."], [*rows, link])


def _proposal(seat: Visit, number: str) -> Message:
    proposals = outcome_reasons.with_deciding_action(with_their_votes(seat.game))
    proposal = proposals.filter(number=int(number)).first() if len(number) < 10 else None
    if proposal is None:
        raise Malformed.at("proposal", message=f"This game has no proposal {for_message(number)}.")
    by = f"by {plain(proposal.author.name)}, " if proposal.author else ""
    lines = [f"**Proposal {proposal.number}. {plain(proposal.title)}**"]
    lines.append(f"-# {by}{outcome_reasons.label_of(proposal).replace('_', ' ')}")
    if not proposal.hidden:
        lines += change_lines(seat.settings, [change.asked for change in proposal.changes.all()])
        lines += quoted_lines(proposal.text, seat.game)
    rows = [buttons.row_for(proposal)] if proposal.is_open else []
    rows.append(components.row(components.link("Its changes and discussion", proposal.get_absolute_url())))
    return Message(lines, rows, _the_vote(seat, proposal) if proposal.stored_terms else [])


def _the_vote(seat: Visit, proposal: Proposal) -> list[str]:
    """From what its page shows, which has no count of a secret ballot."""
    card = vote_card(seat, proposal, FieldReader(seat.game))
    lines = []
    if proposal.is_secret:
        lines.append(f"Ballots are secret until the close. {len(card['voters'])} cast so far.")
    for side in card.get("sides", ()):
        names = f" ({plain(cut(', '.join(side['names']), NAMES_CHARACTERS))})" if side["names"] else ""
        lines.append(f"**{side['count']}** {side['choice']}{names}")
    if outlook := card.get("outlook"):
        lines.append(f"As it stands, it would **{OUTLOOKS[outlook]}**.")
    if proposal.is_open and not (seat.game.paused_at or card["stands_still"]):
        closes = card["line"].closes_at
        lines.append(f"It closes {moment(closes)} ({moment(closes, 'R')}).")
    for ballot in proposal.ballots.all():
        if proposal.is_open and ballot.member == seat.member:
            lines.append(f"Your ballot: **{ballot.get_choice_display()}**.")
    if explanation := outcome_reasons.explained(proposal):
        lines.append(plain(explanation))
    return lines


def _motion(seat: Visit, number: str) -> Message:
    motion = seat.game.motions.get(number=int(number))
    lines = [f"**Motion {motion.number}.** {plain(buttons.subject_of(motion))}"]
    lines.append(how_it_carries(motion) if motion.is_open else f"It is over, and has {_ending(motion)}.")
    rows = [buttons.row_for(motion)] if motion.is_open else []
    return Message(lines, [*rows, components.row(components.link("What would follow", motion.get_absolute_url()))])


def _ending(motion: Motion) -> str:
    return "been withdrawn" if motion.status == "withdrawn" else motion.status


@pressed(buttons.PICK)
def show_the_one_picked(visitor: Visitor) -> Message:
    visitor.check_game(visitor.interaction.arguments[0])
    noun, number = visitor.interaction.picked[0].split()
    return _motion(visitor.seat, number) if noun == "motion" else _proposal(visitor.seat, number)


@command("due", "See what is due from you in this game")
def show_dues(visitor: Visitor) -> Message:
    seat = visitor.playing_seat
    dues = due_from([seat.member] if seat.member else [], seat.now)
    if not dues:
        return Message(["Nothing is due from you." if seat.is_member else "You are not a member. `/do` can join you."])
    questions = _questions_among(seat, dues)
    said = {str(question): question for question in questions}
    lines = ["**Due from you**"]
    for due in dues:
        question = said.get(" ".join(map(str, due.page)))
        about = f" ({plain(buttons.subject_of(question))})" if question else ""
        by = f", due {moment(due.until, 'R')}" if due.until and not seat.game.paused_at else ""
        lines.append(f"- [{plain(capitalised(due.label))}](<{components.url_of(seat.game.url(*due.page))}>){about}{by}")
    return Message(lines, buttons.rows_for(questions, is_named=True))


def _questions_among(seat: Visit, dues: list[Due]) -> list[buttons.Question]:
    def numbers(kind: str) -> list[int]:
        return [int(due.subject) for due in dues if due.kind == kind]

    proposals = buttons.open_proposals(seat.game)
    wanted = list(proposals.filter(number__in=numbers(VOTING.name)))
    if any(due.kind == BALLOT.name for due in dues):
        wanted += proposals.exclude(on_ballot=None).exclude(ballots__member=seat.member)
    return [*wanted, *open_in(seat.game).filter(number__in=numbers(ANSWERING.name)).defer("values")]

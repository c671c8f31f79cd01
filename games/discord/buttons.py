"""The buttons that vote on a proposal or answer a motion."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.discord import outcomes
from games.discord.forms import flow
from games.discord.handlers import pressed
from games.discord.visitors import Visitor
from games.discord.wire import components, limits
from games.discord.wire.components import Component, Look, button, custom_id
from games.discord.wire.replies import Message, Modal
from games.engine.actions import door
from games.engine.models import Game
from games.engine.text.words import capitalised
from games.ledger.quotes import QuoteReader
from games.proposals.models import Choice, Proposal, Status
from games.proposals.settings import ENDORSEMENTS, FOLLOWING
from games.proposals.voting.actions import vote
from games.scripts.models import Motion
from games.scripts.motions.actions import answer
from games.scripts.motions.life_cycle import open_in

Question = Proposal | Motion
LOOKS = {"yes": Look.GREEN, "no": Look.RED}
# The verb of a menu of questions. `commands.questions` answers it.
PICK = "pick"


def open_proposals(game: Game) -> QuerySet[Proposal]:
    return game.proposals.filter(status=Status.OPEN).defer("text", "html").order_by("number")


def opened_in(game: Game, post: int) -> list[Question]:
    """Those that are still open."""
    return [*open_proposals(game).filter(opened_post=post), *open_in(game).filter(post=post).defer("values")]


def all_open(game: Game) -> dict[int, set[str]]:
    """The names of the open questions, by the post that opened them."""
    found: dict[int, set[str]] = {}
    for opened, number in open_proposals(game).values_list("opened_post", "number"):
        found.setdefault(opened or 0, set()).add(str(Proposal(number=number)))
    for post, number in open_in(game).values_list("post", "number"):
        found.setdefault(post, set()).add(str(Motion(number=number)))
    return found


def rows_for(questions: Sequence[Question], most: int = limits.ROWS, *, is_named: bool = False) -> list[Component]:
    """A row of buttons for each, or menus if there are too many for that."""
    if len(questions) <= most:
        return [row_for(question, is_named=is_named or len(questions) > 1) for question in questions]
    choices = [(str(question), capitalised(f"{question}: {subject_of(question)}")) for question in questions]
    return components.menu_rows(custom_id(PICK, questions[0].game_id), "Choose one to vote on…", choices, most)


def subject_of(question: Question) -> str:
    if isinstance(question, Motion):
        return QuoteReader(question.game).shown_word(question.question)
    return question.title


def row_for(question: Question, *, is_named: bool = False) -> Component:
    if isinstance(question, Motion):
        name = custom_id("answer", question.game_id, question.number)
        choices = [Choice.YES, Choice.NO]
    else:
        name = custom_id("vote", question.game_id, question.number, question.revision)
        choices = _ways_to_vote(question)
    buttons = []
    for choice in choices:
        label = f"{choice.label}: {question}" if is_named else choice.label
        buttons.append(button(label, custom_id(name, choice.value), LOOKS.get(choice.value, Look.PLAIN)))
    return components.row(*buttons)


def _ways_to_vote(proposal: Proposal) -> list[Choice]:
    choices = [Choice.YES, Choice.NO, Choice.ABSTAIN]
    if proposal.terms.get(FOLLOWING):
        choices.append(Choice.FOLLOW)
    if proposal.terms.get(ENDORSEMENTS):
        choices.append(Choice.ENDORSE)
    return choices


@pressed("vote")
def cast_a_ballot(visitor: Visitor) -> Message | Modal:
    game, number, revision, choice = visitor.interaction.arguments
    visitor.check_game(game)
    ballot = {"proposal": number, "revision": revision, "choice": choice}
    if choice == Choice.ENDORSE:
        return flow.begin(visitor, vote.name, ballot)
    return outcomes.done(door.act(visitor.playing_seat.game, visitor.caller(visitor.interaction.id), vote, ballot))


@pressed("answer")
def answer_a_motion(visitor: Visitor) -> Message:
    game, number, choice = visitor.interaction.arguments
    visitor.check_game(game)
    given = {"motion": number, "choice": choice}
    return outcomes.done(door.act(visitor.playing_seat.game, visitor.caller(visitor.interaction.id), answer, given))

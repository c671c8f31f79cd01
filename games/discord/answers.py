"""From an interaction to its answer, whatever goes wrong."""

import logging
import zoneinfo

from django.core.cache import cache
from django.utils import timezone

from games.discord import matching, outcomes
from games.discord.forms import flow
from games.discord.handlers import COMMANDS, PRESSES, Handler
from games.discord.visitors import Visitor
from games.discord.wire.interactions import Interaction, Kind
from games.discord.wire.replies import Message, Reply, Suggestions
from games.discord.wire.signatures import MOST_SECONDS_OLD
from games.engine.actions.rate_limits import Rate
from games.engine.errors import DoorError, Forbidden, GameDeleted
from games.engine.infra import outages
from games.engine.models import Game

logger = logging.getLogger(__name__)

USES = Rate("commands and buttons", 120, 60, "a minute")
# Discord asks for these as each letter is typed.
COMPLETIONS = Rate("suggestions", 600, 60, "a minute")
FAULT = "The fault is the site's, and it has been logged."
OUTAGE = "The site's database is away, busy or full. Try again in a moment."


def is_in_place(interaction: Interaction) -> bool:
    press = PRESSES.get(interaction.verb)
    return press is not None and press.replaces and interaction.is_on_a_private_message


def answer(interaction: Interaction) -> Reply:
    visitor = Visitor(interaction)
    try:
        if interaction.kind is Kind.COMPLETION:
            return _suggestions(visitor)
        return _handled(visitor)
    except Exception as raised:
        error = GameDeleted() if isinstance(raised, Game.DoesNotExist) else raised
        failure = outcomes.refused(visitor, error) if isinstance(error, DoorError) else _fault(error)
        if interaction.kind is Kind.COMPLETION:
            return Suggestions()
        return Message(failure.lines, [*failure.rows, *flow.way_back(interaction, error)], typed=typed_in(interaction))


def _fault(error: Exception) -> Message:
    logger.error("An interaction from Discord failed", exc_info=error)
    why = OUTAGE if outages.cause_of(error) else FAULT
    return Message([f"{why} An action is done whole or not at all: the thread shows which."])


def typed_in(interaction: Interaction) -> str:
    """Discord closes a form as it is sent, so words that nothing has kept are handed back."""
    texts = [text for given in interaction.filled.values() for text in given]
    return "\n\n".join([interaction.options.get("text", ""), *texts]).strip()


def _handled(visitor: Visitor) -> Reply:
    interaction = visitor.interaction
    USES.spend(interaction.user)
    # The door remembers only what succeeded, and a refused press must not be taken when it is sent a second time.
    if not cache.add(f"discord-interaction:{interaction.id}", True, 2 * MOST_SECONDS_OLD):
        raise Forbidden("Discord sent that twice, and it has been answered already.")
    account = visitor.linked_account
    with timezone.override(zoneinfo.ZoneInfo(account.mail_zone if account else "UTC")):
        return _handler(interaction)(visitor)


def _handler(interaction: Interaction) -> Handler:
    found = COMMANDS.get(interaction.name) if interaction.kind is Kind.COMMAND else PRESSES.get(interaction.verb)
    if found is None:
        raise Forbidden("The site does not know that. Its operator may need to register its commands again.")
    return found.handler


def _suggestions(visitor: Visitor) -> Suggestions:
    interaction = visitor.interaction
    COMPLETIONS.spend(interaction.user)
    command = COMMANDS.get(interaction.name)
    for option in command.options if command else ():
        if option.name == interaction.focused and option.choices:
            return Suggestions(matching.matching(interaction.options[option.name], option.choices(visitor)))
    return Suggestions()

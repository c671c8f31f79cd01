"""What a player is told of their own move."""

from games.discord import holdings
from games.discord.visitors import NotLinked, Visitor
from games.discord.wire import components
from games.discord.wire.components import Component
from games.discord.wire.replies import Message
from games.engine.errors import Busy, DoorError, Refusal, StillWorking
from games.engine.models import Game, Post
from games.engine.text.words import one_stop
from games.pages.forms import what_came_of
from games.proposals.models import Choice
from games.webhooks.discord_text import cut, plain

SEALED_CHARACTERS = 1000
POSTED = "posted"
STILL_WORKING = "This is taking a while, and goes on without you. Its post will be shown in the channel."


def done(post: Post) -> Message:
    lines = [f"**{plain(str(post.author))}** {plain(one_stop(f'{post.headline or POSTED}.'))}"]
    if post.sealed and (choice := post.input.get("choice")) in Choice.values:
        lines.append(f"Your ballot is **{Choice(choice).label}**. Nobody else sees that until the close.")
    elif post.sealed and post.text:
        lines.append(f"Sealed until the close: {plain(cut(post.text, SEALED_CHARACTERS))}")
    lines += [f"- {plain(line)}" for line in what_came_of(post) if line]
    lines += [f"- {plain(warning)}" for warning in post.result.get("warnings", ())]
    if post.seal_salt and post.author:
        # The channel cannot show what has become of their secret things.
        lines += holdings.hand_of(post.game, post.author)
    return Message(lines, [components.row(components.link(f"Post {post.number}", post.game.url("post", post.number)))])


def rule_links(game: Game, error: DoorError | None) -> list[Component]:
    if isinstance(error, Refusal) and error.rule:
        return [components.link(f"Rule {error.rule}", game.url("rule", error.rule))]
    return []


def refused(visitor: Visitor, error: DoorError) -> Message:
    words, links = error.for_players, []
    if isinstance(error, NotLinked):
        links = error.links
    elif isinstance(error, Busy) and error.job:
        links = [components.link("Its progress", error.job.get_absolute_url())]
        words = STILL_WORKING if isinstance(error, StillWorking) else words
    elif isinstance(error, Refusal) and error.rule:
        links = rule_links(visitor.game, error)
    return Message([plain(words)], [components.row(*links)] if links else [])

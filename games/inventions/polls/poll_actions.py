"""Polls, which decide nothing by themselves."""

from collections import Counter
from typing import Annotated

from games.engine import limits
from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.record.post_words import HIDDEN
from games.engine.record.word_copies import WordCopy
from games.engine.schema.annotations import Ask, Prose
from games.engine.text import markup
from games.engine.text.words import capitalised, counted, listed
from games.engine.time.deadlines import Priority, deadline
from games.inventions.models import Openness, Poll
from games.inventions.polls.questions import About, ClosingTime, Opened, Questions
from games.language.run.values import Ref
from games.scripts.agenda import tell_scripts


@deadline(Priority.VOTES)
def poll_closes(turn: Turn, number: str) -> None:
    poll = turn.game.polls.get(number=number)
    announcement = turn.announce(f"{capitalised(str(poll))} has closed.")
    announcement.badge = "counted"
    if poll.secret:
        for post in POLLS.unseal(turn, poll):
            poll.answers.filter(post=post.number).update(option=post.input["place"])
    turn.note(_tally_in_words(poll))
    POLLS.end(turn, poll, Openness.CLOSED)
    tell_scripts(turn, "poll closed", Ref(poll.noun, poll.number))


def _tally_in_words(poll: Poll) -> str:
    tally = Counter(poll.answers.values_list("option", flat=True))
    places = range(1, len(poll.options) + 1)
    figures = [f"option {place} has {counted(tally[place], 'vote')}" for place in places if tally[place]]
    return f"{capitalised(listed(figures))}." if figures else "Nobody voted."


POLLS = Questions(Poll, poll_closes, prompt="Vote in", order=1)


@action("Open a poll")
def open_poll(
    turn: Turn,
    title: Annotated[str, Ask(label="The question")],
    options: Annotated[list[str], Ask(least=2, most=limits.POLL_OPTIONS)],
    closes_at: ClosingTime,
    secret: Annotated[bool, Ask(label="Keep the votes secret until the close")] = False,
    text: About = "",
) -> Opened:
    """Ask the members a question, with options to choose from."""
    if len({option.casefold() for option in options}) < len(options):
        raise Malformed.at("options", message="Two of the options are the same.")
    choices = "\n".join(f"{place}. {markup.literal(option)}" for place, option in enumerate(options, 1))
    poll = POLLS.open(turn, title, closes_at, f"{choices}\n\n{text}", options=options, secret=secret)
    if secret:
        turn.note("Its votes are secret until then.")
    return Opened(poll.number)


def option_name(place: int) -> str:
    return f"Option {place}"


def _option_names(poll: Poll) -> list[str]:
    return [option_name(place) for place in range(1, len(poll.options) + 1)]


def _place_of(option: str, options: list[str]) -> int | None:
    for place, each in enumerate(options, 1):
        if each.casefold() == option.casefold():
            return place
    return None


@action("Vote in a poll", offered=POLLS.any_is_open)
def vote_in_poll(
    turn: Turn, poll: Poll, option: Annotated[str, Ask(help='In its own words, or as "Option 2".')]
) -> None:
    """Choose one of a poll's options. Your last vote counts."""
    place = _place_of(option, poll.options) or _place_of(option, _option_names(poll))
    if place is None:
        raise Malformed.at("option", message=f"The options of {poll} are {listed(poll.options)}.")
    POLLS.answer(turn, poll, option=None if poll.secret else place)
    # The option's words are the asker's, and stay in their post alone, where a keeper can hide them.
    turn.post.input |= {"option": option_name(place), "place": place}
    if poll.secret:
        turn.post.text = f"{option_name(place)}."
        turn.post.sealed = True
        turn.did(f"cast a secret vote in {poll}")
    else:
        turn.post.text = ""
        turn.did(f"voted for option {place} in {poll}")


@action("Cancel a poll", by=Role.KEEPER, offered=POLLS.any_is_open)
def cancel_poll(turn: Turn, poll: Poll, reason: Prose) -> None:
    """End a poll without a count. Secret votes stay secret for good."""
    POLLS.cancel(turn, poll)


WordCopy(Poll, "title", words="title", stand_in=HIDDEN, actions=(open_poll.name,))
WordCopy(Poll, "options", words="options", stand_in=_option_names, actions=(open_poll.name,))

"""`/state`."""

from games.discord import holdings, matching
from games.discord.handlers import Option, command
from games.discord.visitors import Visitor
from games.discord.wire import components
from games.discord.wire.components import Choice
from games.discord.wire.replies import Message
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.schema.fields import for_message
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Holds
from games.ledger.reading.values import Values
from games.ledger.scores.standings import members_trackers
from games.pages.visits import Visit
from games.state.kinds import kind_options
from games.state.models import Secrecy
from games.state.reading import Things
from games.webhooks.discord_text import plain

MEMBERS_LISTED = 30


def _subjects(visitor: Visitor) -> list[Choice]:
    seat = visitor.seat
    kinds = [(f"kind:{name}", title) for name, title in kind_options(seat)]
    members = seat.game.members.current().values_list("pk", "name")
    return kinds + [(f"member:{key}", name) for key, name in members]


@command(
    "state",
    "See the scores, the things, and your own hand",
    Option("of", "One member, or one kind of thing", choices=_subjects),
)
def show_state(visitor: Visitor) -> Message:
    seat, typed = visitor.seat, visitor.interaction.options.get("of", "").strip()
    noun, _, key = (matching.meant(typed, _subjects(visitor)) or "").partition(":") if typed else ("game", "", "")
    page = seat.game.url("state")
    match noun:
        case "game":
            lines = _overview(seat)
        case "member":
            lines = _member(seat, Values(seat.game, seat.member), seat.game.members.get(pk=key))
        case "kind":
            lines, page = _kind(seat, key), seat.game.url("kind", key)
        case _:
            raise Malformed.at("of", message=f'No one member or kind of thing is called "{for_message(typed)}".')
    return Message(lines, [components.row(components.link("All of it", page))])


def _overview(seat: Visit) -> list[str]:
    """The reader's own comes first, so that it is not what a long message loses."""
    values, things = Values(seat.game, seat.member), Things(seat.game, reader=seat.member)
    lines = []
    if seat.member and seat.is_member:
        hand = holdings.hand_of(seat.game, seat.member)
        if hand or members_trackers(values):
            lines += _own_values(values, seat.member) + hand
    games_own = [name for name, tracker in values.trackers.items() if tracker.is_games]
    if facts := holdings.values_line(values, None, games_own):
        lines.append(f"**The game** · {facts}")
    totals = [
        f"{plain(title_of(name, things.kinds.get(name)))}: {each.total:,}" for name, each in things.holdings().items()
    ]
    if totals:
        lines.append(f"**Things** · {' · '.join(totals)}")
    return lines + _standings(values) or ["This game has no members, values or things yet."]


def _standings(values: Values) -> list[str]:
    names = [name for name in members_trackers(values) if values.trackers[name].is_listed]
    members = list(values.members)
    if by := next((name for name in names if values.trackers[name].holds is Holds.NUMBER), None):
        members.sort(key=lambda member: -values.count(member, by))
    lines = ["**Members**"] if members else []
    for member in members[:MEMBERS_LISTED]:
        lines.append("- " + " · ".join(filter(None, [plain(member.name), holdings.values_line(values, member, names)])))
    if len(members) > MEMBERS_LISTED:
        lines.append(f"- and {len(members) - MEMBERS_LISTED:,} more")
    return lines


def _own_values(values: Values, member: Member) -> list[str]:
    facts = holdings.values_line(values, member, members_trackers(values))
    return [f"**{plain(member.name)}** · {facts}" if facts else f"**{plain(member.name)}**"]


def _member(seat: Visit, values: Values, member: Member) -> list[str]:
    things = Things(seat.game, reader=seat.member)
    lines = _own_values(values, member)
    lines += holdings.thing_lines(things, things.all().filter(owner=member).exclude(secrecy=Secrecy.SECRET))
    if member == seat.member:
        return lines + holdings.hand_of(seat.game, member)
    if face_down := sum(each.secret.get(member.name, 0) for each in things.holdings().values()):
        lines.append(f"- {face_down:,} face down")
    return lines


def _kind(seat: Visit, name: str) -> list[str]:
    things = Things(seat.game, reader=seat.member)
    held = things.holdings(name)[name]
    lines = [f"**{plain(title_of(name, things.kinds.get(name)))}** · {held.total:,} in all"]
    lines += holdings.thing_lines(things, things.all().filter(kind=name), with_owners=True)
    if face_down := held.total - held.seen_by(seat.name if seat.is_member else None):
        lines.append(f"- {face_down:,} face down")
    return lines

"""The events and the guarded actions of the packages below this one."""

from games.engine.actions.turn import Turn
from games.engine.events import MemberActed
from games.engine.listeners import on
from games.language.types import MEMBER, TEXT
from games.language.vocabulary import Event
from games.ledger.actions import transfer
from games.ledger.life_cycle.victory import GameWon
from games.members.events import MemberJoined, MemberLeft
from games.scripts.agenda import run_guards, tell_scripts
from games.scripts.extensions import EVENTS, GUARDED
from games.scripts.world.player_words import GameText, member_ref, public
from games.state.by_hand.actions import destroy_thing, edit_thing, make_thing, update
from games.state.by_hand.undo import undo
from games.state.gifts import give_thing

GIFTS = (transfer.name, give_thing.name)
BY_HAND = (update.name, make_thing.name, edit_thing.name, destroy_thing.name, undo.name)

EVENTS["member joined"] = Event({"member": MEMBER}, "a member joins")
EVENTS["member left"] = Event({"member": MEMBER}, "a member leaves")
EVENTS["game won"] = Event({"member": MEMBER}, "a member wins the game")
EVENTS["member said"] = Event({"member": MEMBER, "text": TEXT}, "a member talks in the thread")
GUARDED["action"] = Event(
    {"me": MEMBER, "name": TEXT}, "a member uses a house action, makes a gift or changes anything by hand"
)


@on(MemberJoined)
def tell_of_a_joiner(turn: Turn, joined: MemberJoined) -> None:
    tell_scripts(turn, "member joined", member_ref(joined.member))


@on(MemberLeft)
def tell_of_a_leaver(turn: Turn, left: MemberLeft) -> None:
    tell_scripts(turn, "member left", member_ref(left.member))


@on(GameWon)
def tell_of_the_winners(turn: Turn, won: GameWon) -> None:
    for winner in won.winners:
        tell_scripts(turn, "game won", member_ref(winner))


@on(MemberActed, order=1)
def guard_or_tell(turn: Turn, acted: MemberActed) -> None:
    if not acted.member.is_member or turn.game.paused_at:
        return
    if acted.action == "say":
        own = turn.posts[0]
        tell_scripts(turn, "member said", member_ref(acted.member), GameText(own.text, post=own.number))
    # No script can keep a keeper from correcting the game.
    elif acted.action in GIFTS or (acted.action in BY_HAND and not turn.is_keeper):
        run_guards(turn, "action", public(acted.action))

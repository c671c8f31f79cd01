"""What becomes of secret things in a practice copy, and in a game that is brought in from a download."""

from django.db.models import Max

from games.engine.actions.turn import Turn
from games.engine.events import GameCopied, GameImported
from games.engine.listeners import on
from games.engine.record import hashes
from games.engine.record.post_words import Quote, keep_sealed_in
from games.ledger.declarations.value_types import Word, to_column
from games.state.models import Secrecy
from games.state.reading import Things
from games.state.secrets import repealed_secret_kinds, with_its_words_moved
from games.state.store import things_of


@on(GameCopied)
def keep_only_the_makers_own(turn: Turn, _: GameCopied) -> None:
    """The seals that covered them are left behind too, so they are sealed again in the copy's first post."""
    secret = turn.game.thing_versions.filter(secrecy=Secrecy.SECRET)
    own = list(Things(turn.game, reader=turn.actor).all().filter(secrecy=Secrecy.SECRET))
    if not secret.delete()[0]:
        return
    turn.note("It has no secret things but those of its maker.")
    repealed_secret_kinds.outdate(turn)
    store = things_of(turn)
    quotes = store.values.quotes

    def sealed_again(quote: Quote) -> Word:
        quotes.add(turn.sealed_post())
        return keep_sealed_in(turn.sealed_post(), quotes.as_shown(quote))

    for thing in own:
        words = with_its_words_moved(thing, sealed_again)
        fields = thing.fields | {name: to_column(stored) for name, stored in words.items()}
        store.carry_over(thing.successor(fields=fields), "Brought into this copy")


@on(GameImported)
def say_that_they_were_left_behind(turn: Turn, _: GameImported) -> None:
    posts = turn.game.posts
    last_moved = posts.filter(action__in=("import", "copy")).aggregate(last=Max("number", default=0))["last"]
    if posts.filter(number__gt=last_moved, seal_salt="", facts__has_key=hashes.SEALED_INPUT).exists():
        turn.note("Its secret things were left behind, and must be made again.")

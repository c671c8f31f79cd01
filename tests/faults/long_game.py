"""`python -m tests.faults.long_game SLUG N` adds talk to a game until it has N posts."""

import dataclasses
import sys

import django

django.setup()

from bench import big_game  # noqa: E402
from games.engine.models import Game  # noqa: E402

posts = int(sys.argv[2])
club = big_game.Club(Game.objects.get(slug=sys.argv[1]), dataclasses.replace(big_game.TENTH, posts=posts))
club.talk_until(posts)

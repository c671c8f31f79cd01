"""Games to tell stories in: `Board` by the pure rules alone, and `started` through the door."""

import pytest

from games.engine.settings.definitions import Settings, declared
from games.presets.catalogue import change_of, presets
from games.rulebook import precedence
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook
from mornington.play import choices, notation, referee
from mornington.play.document import Document
from mornington.play.terms import Illegal
from mornington.play.tokens import Colour
from mornington.play.week import GameTime
from mornington.rules import turns
from mornington.settings import SINGLE, rules_of
from tests.changes import try_on
from tests.table import Table

BALLOT = range(224, 235)
HOMES = {"ada": "Upminster", "bob": "Amersham", "cy": "Beckton"}


def after_the_vote(adopted):
    """The settings in force, and the proposals that leave an edit to the Speaker."""
    week = presets()["mornington-week-35"]
    book = DraftRulebook({rule.number: DraftRule(key, **vars(rule)) for key, rule in enumerate(week.rules)})
    passed = [proposal for proposal in week.extras["proposal"] if proposal["number"] in adopted]
    waiting = {each["number"] for each in passed for table in each["changes"] if try_on(book, change_of(table)).problem}
    return Settings(precedence.in_force(book.rules.values())), waiting


class Board:
    def __init__(self, adopted=BALLOT, homes=("ada", "bob"), repealed=(), **changed):
        rows = [row for row in after_the_vote(adopted)[0].rows if row[0] not in repealed]
        for row in rows:
            if (name := row[0].removeprefix("mornington.").replace(".", "_")) in changed:
                row[1] = declared(row[0]).stored(changed.pop(name))
        assert not changed
        self.settings = Settings(rows)
        self.rules, self.state = rules_of(self.settings), Document()
        for name in homes:
            turns.enter(self.state, self.rules, name, homes[name] if isinstance(homes, dict) else HOMES[name])
        turns.start(self.state, self.rules, self.state.pieces[0].name)

    def __getitem__(self, name):
        return self.state.named(name)

    def place(self, name, station, line=None, velocity=0, **tokens):
        piece = self[name]
        piece.put_at(station)
        piece.line, piece.velocity = line, velocity
        piece.tokens = {colour: tokens.get(colour, 0) for colour in Colour}
        return self

    def at(self, time):
        """That of the turn before."""
        self.state.time = GameTime.parse(time)
        return self

    def stack(self, station, *colours):
        self.state.stacks[station] = tuple(map(Colour, colours))
        return self

    def tries(self, text):
        return referee.play(self.state, self.rules, self.state.turn, notation.read(text))

    def plays(self, *texts):
        """Each for the player whose turn it is. Gives the last one's piece."""
        for text in texts:
            played = self.tries(text)
            self.state = referee.after(played)
        return self[played.piece.name]

    def forces_a_pass(self):
        self.state = referee.after(referee.forced_pass(self.state, self.rules))

    def refuses(self, text, saying=""):
        """Gives the number of the rule that forbids it."""
        before = self.state.written()
        with pytest.raises(Illegal) as raised:
            self.tries(text)
        assert saying in raised.value.detail
        assert self.state.written() == before
        return self.settings.rule(SINGLE[raised.value.term.name])

    def tokens(self, name):
        return {colour.value: count for colour, count in self[name].tokens.items() if count}

    @property
    def moves(self):
        return [str(each.order) for each in choices.legal_moves(self.state, self.rules)]


def plain(**more):
    """The base game."""
    return Board(adopted=(), **more)


def started(preset="mornington", names=("ada", "bob"), settings=None, **asked):
    table = Table(preset, settings, **asked).join(*names)
    for name in names:
        table[name].does("mornington-enter", home=HOMES[name])
    table[names[0]].does("mornington-start")
    return table


def correct(table, **state):
    table.keeper.does("mornington-correct", reason="Setting up", **state)

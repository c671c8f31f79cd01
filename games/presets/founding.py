"""Founding a game from a preset."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from rest_framework.exceptions import ValidationError

from games.engine.actions import rate_limits, seats
from games.engine.actions.door import Caller
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.idempotency import IdempotentRequest
from games.engine.actions.turn import Turn
from games.engine.errors import Forbidden, Malformed
from games.engine.events import GameFounded
from games.engine.models import Account, Game, Member, Post, Visibility
from games.engine.schema.annotations import Ask, serializer_of
from games.engine.settings.definitions import MECHANISMS, Settings, SettingsField, faults
from games.engine.text.words import listed
from games.engine.time import clock
from games.members.clock_corrections import stop_the_clocks
from games.members.game_details import Description
from games.presets.catalogue import Preset, presets
from games.presets.omissions import without_unset
from games.proposals.models import ScheduleState
from games.rulebook import history, precedence
from games.rulebook.models import Rule

SLUG_CHARACTERS = 60
RESERVED_SLUGS = {"new", "practice", "import"}


def _preset_named(name: str) -> str:
    if name not in presets():
        raise ValueError(f"There is no such preset. There are {listed(presets())}.")
    return name


def checked_slug(slug: str) -> str:
    if slug != slugify(slug) or len(slug) > SLUG_CHARACTERS:
        raise ValueError(f"An address is up to {SLUG_CHARACTERS} small letters, digits and hyphens.")
    return slug


@dataclass(frozen=True)
class NewGame:
    name: str
    preset: Annotated[str, Ask(parse=_preset_named, widget="hidden", example="aptomic")]
    slug: Annotated[
        str | None,
        Ask(parse=checked_slug, label="Address", help="The end of its link. Without one, it is made from the name."),
    ] = None
    visibility: Annotated[Visibility | None, Ask(label="Who can read it", widget="radio")] = None
    settings: Annotated[dict[str, Any] | None, Ask(field=SettingsField)] = None
    practice: Annotated[
        bool, Ask(label="A practice game", help="Unlisted. You play every seat and move the clock.", example=True)
    ] = False
    starts_at: Annotated[
        datetime | None, Ask(help="Where a practice game's clock begins.", example="2040-01-30T12:00:00Z")
    ] = None
    paused: Annotated[
        bool, Ask(label="Begin paused", help="For a game that is moving in: no clock runs until you resume it.")
    ] = False
    description: Description = None

    def __post_init__(self) -> None:
        if self.starts_at and not self.practice:
            raise Malformed.at("starts_at", message="Only a practice game has its own clock.")


@dataclass(frozen=True)
class PresetLaid:
    """Follows GameFounded, for a package that has tables of its own in a preset file."""

    preset: Preset


def found(caller: Caller, data: Any) -> Game:
    """Raises a DoorError."""
    if caller.play_as is not None:
        raise Forbidden("A puppet cannot found a game.")
    if caller.act_for is not None:
        raise Forbidden("A bot acts for a member in one game, and cannot found another for them.")
    rate_limits.FOUNDINGS.spend(caller.user.pk)
    once = IdempotentRequest.of(caller.user, caller.key, "found", data)
    serializer = serializer_of(NewGame)()
    try:
        asked: NewGame = serializer.to_internal_value(data)
    except ValidationError as error:
        raise Malformed.of(error) from None
    rules = _rules(presets()[asked.preset], asked.settings or {})
    if errors := {key: [cause] for key, cause in faults(Settings(precedence.in_force(rules)))}:
        raise Malformed({"settings": errors})
    recorded = {name: value for name, value in serializer.to_representation(asked).items() if name != "slug"}

    def attempt() -> Game:
        if first := once.first_answer():
            return first.game
        with transaction.atomic():
            post = _found(caller.user, asked, rules, recorded)
            once.remember(post)
            return post.game

    try:
        return attempt()
    except IntegrityError:
        # Another request took the slug or the key first. The second try sees that it has.
        return attempt()


def free_slug(name: str, asked: str | None = None, *, guessable: bool = True) -> str:
    def taken(slug: str) -> bool:
        return slug in RESERVED_SLUGS or Game.objects.filter(slug=slug).exists()

    if asked and taken(asked):
        raise Malformed.at("slug", message=f'Another game has the address "{asked}".')
    slug = asked or slugify(name)[: SLUG_CHARACTERS - 11].strip("-_") or "game"
    return slug if asked or (guessable and not taken(slug)) else f"{slug}-{secrets.token_hex(5)}"


def _rules(preset: Preset, changed: dict[str, Any]) -> list[Rule]:
    values = {key: value for key, value in (preset.settings | changed).items() if value is not None}
    uncarried = [key for key in values if key not in preset.settings]
    return [
        Rule(
            **vars(rule)
            | {
                "text": preset.fill(without_unset(rule.text, values), values),
                "settings": {
                    key: values[key]
                    for key in [*rule.settings, *(uncarried if rule is preset.rules[0] else ())]
                    if key in values
                },
            }
        )
        for rule in preset.rules
    ]


def _mechanisms_lacking(preset: Preset, settings: Settings) -> list[str]:
    usual = Settings((key, value, "") for key, value in preset.settings.items())
    return [name for name, each in MECHANISMS.items() if usual.runs(each) and not settings.runs(each)]


def _found(founder: Account, asked: NewGame, rules: list[Rule], recorded: dict[str, Any]) -> Post:
    preset, now = presets()[asked.preset], asked.starts_at or clock.now()
    visibility = asked.visibility or Visibility.PUBLIC
    if asked.practice and visibility is Visibility.PUBLIC:
        visibility = Visibility.UNLISTED
    slug = free_slug(asked.name, asked.slug, guessable=visibility is Visibility.PUBLIC)
    made = Game.objects.create(
        slug=slug,
        name=asked.name,
        preset=preset.name,
        visibility=visibility,
        practice=asked.practice,
        founded_at=now,
        clock=now,
    )
    with locked(made.pk) as game:
        turn = Turn(game, now, cause="found")
        turn.member = Member(game=game, user=founder, name=founder.username, keeper=True)
        seats.take_seat(turn.member)
        post = turn.begin_post(turn.member, "found")
        post.input = recorded
        turn.did(f"founded {'a practice' if game.practice else 'this'} game, with the rules of {preset.title}")
        rules = [Rule(game=game, **rule.wording()) for rule in rules]
        history.record_new(
            turn, rules, [f"Initial {'Mutable' if rule.mutable else 'Immutable'} Rule" for rule in rules]
        )
        if preset.first_turn > 1:
            ScheduleState.objects.create(game=game, turn=preset.first_turn - 1)
        history.put_in_force(turn)
        if lacking := _mechanisms_lacking(preset, turn.settings):
            post.notes.append(f"With the settings that were chosen, this game does without {listed(lacking)}.")
        turn.emit(GameFounded())
        turn.emit(PresetLaid(preset))
        if asked.paused:
            post.notes.append("It begins paused.")
            stop_the_clocks(turn)
        finish(turn)
    return post

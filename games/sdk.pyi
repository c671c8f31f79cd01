# Other people's sub-games import these names, so never remove or rename one.
from .engine.actions.definitions import Action, Role, action
from .engine.actions.door import Caller, act, rehearse
from .engine.actions.seats import Seat
from .engine.actions.turn import Turn
from .engine.errors import WHOLE_INPUT, DoorError, Malformed, Refusal, error_messages
from .engine.events import DeadlineMoved, GameCopied, GameFounded, GameResumed, SettingsChanged
from .engine.infra.autodiscovery import import_modules
from .engine.limits import LINE_CHARACTERS, LIST_ITEMS
from .engine.listeners import on
from .engine.models import Game, Member, Post
from .engine.record.export_sections import Rows, Section
from .engine.record.post_words import HIDDEN
from .engine.record.word_copies import QuotingPosts, WordCopy
from .engine.registry import Registry
from .engine.schema.annotations import Ask, Count, Delay, Exact, Interval, Period, Prose, field_for, serializer_of
from .engine.schema.fields import UNSTORABLE
from .engine.schema.references import Reference, refer_to
from .engine.settings.definitions import Family, Mechanism, Setting, Settings
from .engine.settings.descriptions import in_words
from .engine.summaries import Facts, Summary, summary
from .engine.text.markup import link_numbers, literal, table
from .engine.text.words import counted, listed, stamp
from .engine.time.deadlines import Priority, deadline
from .engine.time.dues import DueKind
from .engine.time.running_times import TimeColumn, tie_to_deadline
from .language.formulas import Formula
from .members.events import MemberJoined, MemberLeft, PostHiddenOrShown, PresenceChanged, WinUndone, Won
from .pages.form_data import read_form
from .pages.forms import ActionForm, redirect_after
from .pages.navigation import OWN_PAGES, Card, Offer, Tab
from .pages.poll_middleware import watch_key
from .pages.query_strings import query_number
from .pages.views import opened_form
from .pages.visits import Visit, game_page, show
from .proposals.editor.form import Starter
from .proposals.editor.own_forms import OWN_FORMS, OwnForm
from .rest.pagination import AfterNumber, query_value
from .rest.views import ReadMany, ReadOne
from .rounds.events import FantasyRulePosted, RoundEnded, RoundReckoned, VerdictGiven
from .rounds.fantasy_rules import post_fantasy_rule
from .rounds.judging.actions import judge
from .rounds.models import FantasyRule, Round, Verdict, last_valid
from .rounds.summaries import current_round
from .thread.near_moves import near_move
from .thread.talk import Piece, typed_move

__all__ = [
    "HIDDEN",
    "LINE_CHARACTERS",
    "LIST_ITEMS",
    "OWN_FORMS",
    "OWN_PAGES",
    "UNSTORABLE",
    "WHOLE_INPUT",
    "Action",
    "ActionForm",
    "AfterNumber",
    "Ask",
    "Caller",
    "Card",
    "Count",
    "DeadlineMoved",
    "Delay",
    "DoorError",
    "DueKind",
    "Exact",
    "Facts",
    "Family",
    "FantasyRule",
    "FantasyRulePosted",
    "Formula",
    "Game",
    "GameCopied",
    "GameFounded",
    "GameResumed",
    "Interval",
    "Malformed",
    "Mechanism",
    "Member",
    "MemberJoined",
    "MemberLeft",
    "Offer",
    "OwnForm",
    "Period",
    "Piece",
    "Post",
    "PostHiddenOrShown",
    "PresenceChanged",
    "Priority",
    "Prose",
    "QuotingPosts",
    "ReadMany",
    "ReadOne",
    "Reference",
    "Refusal",
    "Registry",
    "Role",
    "Round",
    "RoundEnded",
    "RoundReckoned",
    "Rows",
    "Seat",
    "Section",
    "Setting",
    "Settings",
    "SettingsChanged",
    "Starter",
    "Summary",
    "Tab",
    "TimeColumn",
    "Turn",
    "Verdict",
    "VerdictGiven",
    "Visit",
    "WinUndone",
    "Won",
    "WordCopy",
    "act",
    "action",
    "counted",
    "current_round",
    "deadline",
    "error_messages",
    "field_for",
    "game_page",
    "import_modules",
    "in_words",
    "judge",
    "last_valid",
    "link_numbers",
    "listed",
    "literal",
    "near_move",
    "on",
    "opened_form",
    "post_fantasy_rule",
    "query_number",
    "query_value",
    "read_form",
    "redirect_after",
    "refer_to",
    "rehearse",
    "serializer_of",
    "show",
    "stamp",
    "summary",
    "table",
    "tie_to_deadline",
    "typed_move",
    "watch_key",
]

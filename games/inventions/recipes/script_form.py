"""The proposal editor's box for a script, which is checked and read back as it is typed."""

import re
from dataclasses import dataclass
from string import Template
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST
from rest_framework.exceptions import ValidationError

from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask
from games.engine.settings.definitions import Settings
from games.inventions.recipes.formula_check import settings_in_the_editor
from games.language import limits
from games.language.errors import Mistake
from games.language.types import KIND, MEMBER, TIME
from games.language.vocabulary import (
    ANY_METHOD,
    FINDERS,
    GAME_NAMES,
    INPUT_TYPES,
    IRREGULAR,
    LIST_METHODS,
    METHODS,
    TIME_FIELDS,
    Vocabulary,
)
from games.pages.controls import Controls
from games.pages.visits import Visit, game_page
from games.proposals.changes import run_once
from games.proposals.editor.form import Starter
from games.proposals.editor.own_forms import OWN_FORMS, UNNAMED, WordlessForm, free_key
from games.scripts.programs import key_of_script, program_of, script_in_words
from games.scripts.settings import SCRIPTS

USUALLY_MEMBERS = ("me", "player", "owner", "author", "mover")
FIRST_LINES = """@action("Wave")
def $name(me):
    say(f"{me} waves.")
"""


class ScriptForm(WordlessForm):
    """The rule's words are what the script is checked against, so they must be its author's."""

    template = "inventions/script_form.html"

    def read(self, data: QueryDict, path: str) -> Any:
        return data.get(path, "")

    def suggested_name(self, value: Any) -> str:
        first_function = re.search(r"\bdef +(\w+)", value)
        return first_function[1] if first_function else ""

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        control = maker.one(SCRIPTS[UNNAMED].field, value, path)
        control.label = "The script"
        control.help = ""
        return {"control": control}


def _new_script(settings: Settings) -> list[dict[str, Any]]:
    program = program_of(settings)
    name = free_key("wave", {*program.findings.declarations, *program.vocabulary.taken})
    script = Template(FIRST_LINES).substitute(name=name)
    return [{"kind": "enact", "settings": {free_key(SCRIPTS[UNNAMED].key, settings.stored): script}}]


OWN_FORMS[SCRIPTS.prefix] = ScriptForm()
Starter(SCRIPTS.prefix, "Add a script", _new_script, is_example=False)


@dataclass(frozen=True)
class ScriptFault:
    setting: Annotated[str | None, Ask(help="Null for a change that runs once.")]
    line: Annotated[int | None, Ask(help="Null for a setting that is no script.")]
    message: str


def faults_and_words(key: str | None, text: str, settings: Settings) -> tuple[list[ScriptFault], str]:
    """`settings` have the script under its key. With no key, it is a change that runs once."""
    if key:
        mistakes = sorted(program_of(settings).mistakes.get(key, ()), key=lambda mistake: mistake.line)
        words = script_in_words(text, settings)
    else:
        words = run_once.Run({"script": text}).script_and_words(settings)[1]
        try:
            run_once.checked(text, settings)
            mistakes = []
        except Mistake as mistake:
            mistakes = [mistake]
    return [ScriptFault(key, each.line, each.message) for each in mistakes], words


def _fields_by_holder(vocabulary: Vocabulary) -> dict[str, list[str]]:
    """By the word before the dot, where that word tells what it is: `me`, `game`, `Crop`, `crop`."""
    found = {name.removeprefix(KIND): sorted(fields) for name, fields in vocabulary.fields.items()}
    found |= dict.fromkeys(USUALLY_MEMBERS, sorted(vocabulary.fields[MEMBER.name]))
    found |= {name: list(FINDERS) for name in vocabulary.classes}
    return found | {"now": [*TIME_FIELDS, *METHODS[TIME.name]]}


def _names(settings: Settings) -> dict[str, Any]:
    """What the editor completes: after a dot, inside an event's quotation marks, and anywhere else."""
    program = program_of(settings)
    vocabulary = program.vocabulary
    fields = {name for of_a_type in vocabulary.fields.values() for name in of_a_type}
    return {
        "fields": sorted({*fields, *TIME_FIELDS, *ANY_METHOD, *LIST_METHODS}),
        "fields_of": _fields_by_holder(vocabulary),
        "events": [*vocabulary.events, *vocabulary.actions],
        "names": [
            *("me", "Member", "one_of", "some_of", *GAME_NAMES, *INPUT_TYPES, *IRREGULAR),
            *(*vocabulary.signatures, *vocabulary.classes, *program.findings.declarations),
        ],
    }


@require_POST
@game_page
def check_script(request: HttpRequest, seat: Visit) -> HttpResponse:
    settings = settings_in_the_editor(request, seat)
    control = request.POST.get("script", "")
    text = request.POST.get(control, "").replace("\r\n", "\n")[: limits.SCRIPT_CHARACTERS + 1]
    if not text.strip():
        # Its author has yet to begin, and sending it will say that it is empty.
        return JsonResponse({"faults": [], "html": "", **_names(settings)})
    key = None
    if f".settings.{SCRIPTS.prefix}." in control:
        key = key_of_script(text, settings)
    if key is None and not control.endswith(".script"):
        # It has no name yet, or is too long, so the editor's own settings lack it.
        faults, words = _alone(text, settings)
    else:
        faults, words = faults_and_words(key, text, settings)
    html = render_to_string("inventions/script_check.html", {"faults": faults, "words": words})
    return JsonResponse({"faults": [vars(fault) for fault in faults], "html": html, **_names(settings)})


def _alone(text: str, settings: Settings) -> tuple[list[ScriptFault], str]:
    key = free_key(SCRIPTS[UNNAMED].key, settings.stored)
    try:
        stored = SCRIPTS[UNNAMED].stored(text)
    except ValidationError as error:
        return [ScriptFault(key, 1, Malformed.of(error).detail)], ""
    return faults_and_words(key, stored, Settings([*settings.rows, [key, stored, None]]))

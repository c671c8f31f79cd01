"""A marked word is typed into every input of every action that takes text, and is gone once its post is hidden."""

import json
import re
from unittest import mock

import pytest
from rest_framework.serializers import ChoiceField, Serializer

from games.archive.exports.exporter import as_file
from games.archive.exports.verification import parsed, verify
from games.engine.actions.definitions import ACTIONS
from games.engine.schema import fields, references
from games.engine.schema.fields import ListField, TableField, TextField, VariantField
from games.presets.imports import import_for_accounts
from games.rulebook.models import Revision
from tests.changes import amend, enact
from tests.crawling import Crawl
from tests.hiding.readers import download, hide, sent_to_discord
from tests.lengths import length
from tests.rights import scene as scenes
from tests.rights.story import EXTRA, MEMBER, tell
from tests.routes import methods_by_route

MARK = re.compile(r"Zq\d+x")
HOLD_NO_TEXT = (
    *(fields.SwitchField, fields.WholeNumberField, fields.AmountField, fields.MomentField, fields.DurationField),
    *(fields.EnumField, ChoiceField, references.NameReferenceField, references.NumberReferenceField),
)
# These are refused unless they name something that exists or follow a notation, so no word of one's own goes in them.
FIXED = re.compile(
    r"[\w-]+\.(office|tracker|bot|token|dice|word|at|tiles|home|option|item)"
    r"|[\w-]+-things?\.(kind|fields\.key)"
    r"|(perform|end-wait)\.name|perform\.inputs.*"
    r"|.*\.changes\.\w+\.(number|rule|to|tracker|script)"
)
# What is pasted becomes the game's own rules, proposals and seats. A roster's values are marked below.
PASTED = {"import-rules.text", "import-proposals.text", "import-players.text", "import-things.text"}
# A turn follows a notation, but for the place of a visit, which is marked below.
PARTLY_FREE = {"mornington-move.text"}
FOR_AN_INPUT = "Play it with that input in tests/rights/story.py, or in `_the_rest` here."


def text_inputs(field, path):
    if isinstance(field, VariantField):
        parts = field.variants
    elif isinstance(field, Serializer):
        parts = field.fields
    elif isinstance(field, TableField):
        return {*text_inputs(field.keys, f"{path}.key"), *text_inputs(field.child, path)}
    elif isinstance(field, ListField):
        return text_inputs(field.child, path)
    else:
        return set() if isinstance(field, HOLD_NO_TEXT) else {path}
    return {each for name, part in parts.items() for each in text_inputs(part, f"{path}.{name}")}


class MarkedScene(scenes.Scene):
    """Each text that the story types is replaced by a word of its own."""

    def __init__(self, *args):
        super().__init__(*args)
        # By mark: the input that it was typed into, and the post that it made.
        self.inputs, self.posts = {}, {}

    def mark(self, path):
        word = f"Zq{len(self.inputs)}x"
        self.inputs[word] = path
        return word

    def marked(self, field, value, path):
        if isinstance(field, VariantField):
            tag = value[field.tag]
            return self.marked(field.variants[tag], value, f"{path}.{tag}")
        if isinstance(field, Serializer):
            return {key: self.marked(field.fields.get(key), each, f"{path}.{key}") for key, each in value.items()}
        if isinstance(field, ListField):
            return [self.marked(field.child, each, path) for each in value]
        is_free = type(field) is TextField and not FIXED.fullmatch(path) and path not in PASTED | PARTLY_FREE
        return self.mark(path) if is_free and value else value

    def play(self, who, action, /, **data):
        inputs = ACTIONS[action].inputs()
        unsaid = {key: "text" for key, field in inputs.fields.items() if type(field) is TextField}
        data = {key: value for key, value in (unsaid | data).items() if value is not None}
        if action == "vote-in-poll":
            data["option"] = self.game.polls.get(number=data["poll"]).options[0]
        result = self[who].does(action, **self.marked(inputs, data, action))
        post = self.game.posts.filter(action=action).latest("number")
        self.posts |= dict.fromkeys(self.inputs.keys() - self.posts.keys(), post)
        return result


def _every_change(scene, action):
    edits = [
        {"op": "replace", "old": "text", "new": "text"},
        {"op": "remove", "old": "text"},
        {"op": "remove_paragraph", "starting": "text"},
        {"op": "insert_after", "anchor": "text", "text": "text"},
        {"op": "append", "text": "text"},
    ]
    new, amended = (
        {f"tracker.{kind}": {"title": scene.mark(f"{action}.changes.{kind}.settings")}} for kind in ("enact", "amend")
    )
    return [
        enact(category="text", settings=new),
        amend("2", title="text", text="text", category="text", settings=amended),
        amend("4", edits=edits),
        {"kind": "replace_everywhere", "old": "text", "new": "text"},
        {"kind": "by_hand", "text": "text"},
    ]


def _the_rest(scene, play):
    """The inputs that the story leaves empty, and later posts that could repeat an earlier one's words."""
    for withdrawn in (False, True):
        number = play("extra", "propose", changes=_every_change(scene, "propose"))["number"]
        play("extra", "edit-proposal", proposal=number, changes=_every_change(scene, "edit-proposal"))
        if withdrawn:
            play("extra", "withdraw", proposal=number)
    rule = next(rule for key, _, rule in scene.game.settings.rows if key == "office.treasurer")
    office = {"office.treasurer": {"title": "Treasurer", "trackers": ["motto", "bag"]}}
    scene.keeper.does("correct-rules", changes=[amend(rule, settings=office)], reason="More to keep")
    for tracker in ("motto", "motto", "bag"):
        word = scene.mark("adjust-as-officer.value")
        play("extra", "adjust-as-officer", office="treasurer", tracker=tracker, member=MEMBER, value=word)
    scene["member"].does("transfer", tracker="bag", to=EXTRA, item=word)
    scene.keeper.does("set-tracker", tracker="motto", member=MEMBER, value="Onward", rule="1", reason="Tidying")
    play("keeper", "import-players", text=f"name,motto\nnewcomer,{scene.mark('import-players.text')}")
    scene.amend({"tracker.motto": {"type": "text", "open": True}})
    for _ in range(2):
        play("extra", "update", tracker="motto", member=MEMBER, value=scene.mark("update.value"))
    scene["member"].does("undo", post=scene.game.last_post, reason="As it was")
    boat = play("extra", "make-thing", kind="boat", fields={"name": scene.mark("make-thing.fields")})["number"]
    play("extra", "edit-thing", thing=boat, fields={"icon": scene.mark("edit-thing.fields")})
    scene["member"].does("edit-thing", thing=boat, fields={"x": 5}, reason="It drifts")
    play("keeper", "import-things", kind="boat", text=f"name\n{scene.mark('import-things.text')}")
    ready = {"station": "Vauxhall", "tokens": {"bronze": 6}}
    play("keeper", "mornington-correct", players={MEMBER: ready}, to_play=MEMBER, time="Monday 1200")
    play("member", "mornington-move", text=f"Pass [Visiting {scene.mark('mornington-move.text')}]")
    scene.keeper.does("describe-game", name="A club")


def _pages(scene, who):
    """Every kind of page and file that links lead to."""
    client, texts = scene[who].client, {}
    get = client.get

    def keeping_the_text(address):
        response = get(address)
        texts[address] = "" if response.streaming else response.text
        return response

    def kind(address):
        """One of each kind would miss all the other polls and proposals."""
        is_a_list_item = re.search(
            r"/(proposals|polls|boxes|pages|cases|rounds|fantasy-rules|games|things)/\d", address
        )
        return (
            address if is_a_list_item and "?" not in address else re.sub(r"(?<=[/=])[^/&?]*[\d%][^/&?]*", "", address)
        )

    client.get = keeping_the_text
    thread = (scene.url(f"?from={first}") for first in range(1, scene.game.last_post + 1, 20))
    Crawl(client, 1, kind).run("/inbox/", "/panel/", scene.row.url("feed"), *thread)
    return texts


def _routes(scene, who):
    """Each list to its end, and each route with a number in it for as long as the numbers last."""
    api, texts = scene[who].api, {}
    for route, methods in methods_by_route().items():
        if not route.startswith(("/api/v1/games/<slug>/", "/api/v1/notices/")) or "GET" not in methods:
            continue
        route = route.replace("<slug>", scene.slug)
        for number in range(20) if "<" in route else [0]:
            address = re.sub(r"<\w+>", str(number), route)
            while address:
                response = api.get(address)
                texts[address] = response.text
                body = response.json() if "json" in response["Content-Type"] else None
                address = body.get("next") if isinstance(body, dict) and "results" in body else None
    return texts


@pytest.mark.slow
@pytest.mark.soak
def test_a_word_typed_anywhere_is_gone_once_its_post_is_hidden(db):
    with mock.patch.object(scenes, "Scene", MarkedScene), scenes.staged() as scene:
        tell(scene)
        _the_rest(scene, scene.play)

        # A keeper's correction can never be hidden.
        posts = {word: post for word, post in scene.posts.items() if post.badge != "correction"}
        corrections = {post.action for post in scene.posts.values() if post.badge == "correction"}
        wanted = {
            path
            for name, action in ACTIONS.items()
            for path in text_inputs(action.inputs(), name)
            if name not in corrections and not FIXED.fullmatch(path)
        }
        untried = wanted - PASTED - {scene.inputs[word] for word in posts}
        assert not untried, f"{sorted(untried)}: {FOR_AN_INPUT}"
        assert set(MARK.findall(as_file(scene.game, secrets=True))) >= set(posts)

        for number in sorted({post.number for post in posts.values()}):
            if not scene.game.posts.get(number=number).hidden:
                hide(scene, number)
        # What a vote has made a rule is the rulebook's, whoever first wrote it.
        enacted = set(MARK.findall(json.dumps(list(Revision.objects.values()), default=str)))
        hidden = posts.keys() - enacted
        assert all(".changes." in scene.inputs[word] for word in posts.keys() & enacted)

        file = download(scene)
        texts = {"the download": file.decode(), "Discord": sent_to_discord(scene)}
        for who in length(["keeper"], ["keeper", "member", "judge"]):
            texts |= {f"{where} for {who}": text for where, text in (_pages(scene, who) | _routes(scene, who)).items()}
        texts |= {f"a search for {word}": word for word in hidden if scene.read(f"search/?q={word}")["results"]}
        left = {}
        for where, text in texts.items():
            for word in hidden.intersection(MARK.findall(text)):
                left.setdefault(f"{scene.inputs[word]} of post {posts[word].number}", where)
        assert not left, "\n".join(f"{what}: {where}" for what, where in left.items())

        assert verify(parsed(file)).last_hash == scene.game.last_hash
        assert import_for_accounts(parsed(file), "moved").posts.filter(hidden=True).count() > len(ACTIONS) / 2

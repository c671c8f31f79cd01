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
from tests.hiding.readers import download, every_page, every_route, hide, sent_to_discord
from tests.lengths import length
from tests.rights import scene as scenes
from tests.rights.story import EXTRA, MEMBER, tell

MARK = re.compile(r"Zq\d+x")
HOLD_NO_TEXT = (
    *(fields.SwitchField, fields.WholeNumberField, fields.AmountField, fields.MomentField, fields.DurationField),
    *(fields.EnumField, ChoiceField, references.NameReferenceField, references.NumberReferenceField),
)
# These are refused unless they name something that exists or follow a notation, so no word of one's own goes in them.
FIXED = re.compile(
    r"[\w-]+\.(office|tracker|bot|token|dice|word|at|tiles|home|option|item|about|field)"
    r"|[\w-]+-things?\.(kind|fields\.key)"
    r"|(perform|end-wait)\.name|perform\.inputs.*|import-rules\.leave_out|(propose|edit-proposal)\.fields\.key"
    r"|.*\.changes\.\w+\.(number|rule|to|tracker|script)"
)
# What is pasted becomes the game's own rules, proposals and seats. A roster's values are marked below.
PASTED = {"import-rules.text", "import-proposals.text", "import-players.text", "import-things.text"}
# These only point into what is pasted, and are kept nowhere.
PASTED |= {"import-players.columns", "import-players.columns.key"}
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
        unsaid = dict.fromkeys(scenes.texts_of(action), "text")
        data = {key: value for key, value in (unsaid | data).items() if value is not None}
        if action == "vote-in-poll":
            data["option"] = self.game.polls.get(number=data["poll"]).options[0]
        result = self[who].does(action, **self.marked(inputs, data, action))
        post = self.game.posts.filter(action=action).latest("number")
        comment = self.game.posts.filter(action="say", reply_to=post.number).first()
        for word in self.inputs.keys() - self.posts.keys():
            self.posts[word] = comment if comment and comment.text == word else post
        return result


def _every_change(scene, action):
    edits = [
        {"op": "replace", "old": "text", "new": "text"},
        {"op": "remove", "old": "text"},
        {"op": "remove_paragraph", "starting": "text"},
        {"op": "insert_after", "anchor": "text", "text": "text"},
        {"op": "append", "text": "text"},
        {"op": "prepend", "text": "text"},
    ]
    for way in ("label", "starting", "containing", "ending"):
        place = {"unit": "item", way: "text"}
        edits += [
            {"op": "replace", "old": "text", "new": "text", "within": place},
            {"op": "remove", "old": "text", "within": place},
            {"op": "insert_after", "anchor": "text", "text": "text", "within": place},
            {"op": "insert_before", "anchor": "text", "text": "text", "within": place},
            {"op": "replace_passage", "passage": place, "new": "text", "within": place},
            {"op": "remove_passage", "passage": place, "within": place},
            {"op": "add_to_passage", "passage": place, "at": "end", "text": "text", "within": place},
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
        number = play("extra", "propose", changes=_every_change(scene, "propose"), comment="text")["number"]
        play("extra", "edit-proposal", proposal=number, changes=_every_change(scene, "edit-proposal"))
        if withdrawn:
            play("extra", "withdraw", proposal=number)
    scene.amend({"proposal_field.sponsor": {"type": "text"}})
    number = play("extra", "propose", fields={"sponsor": scene.mark("propose.fields")})["number"]
    play("extra", "edit-proposal", proposal=number, fields={"sponsor": scene.mark("edit-proposal.fields")})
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
            if not (action.body and path == f"{name}.comment")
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
            texts |= {
                f"{where} for {who}": text for where, text in (every_page(scene, who) | every_route(scene, who)).items()
            }
        texts |= {f"a search for {word}": word for word in hidden if scene.read(f"search/?q={word}")["results"]}
        left = {}
        for where, text in texts.items():
            for word in hidden.intersection(MARK.findall(text)):
                left.setdefault(f"{scene.inputs[word]} of post {posts[word].number}", where)
        assert not left, "\n".join(f"{what}: {where}" for what, where in left.items())

        assert verify(parsed(file)).last_hash == scene.game.last_hash
        assert import_for_accounts(parsed(file), "moved").posts.filter(hidden=True).count() > len(ACTIONS) / 2

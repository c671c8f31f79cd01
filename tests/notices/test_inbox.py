from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from games.engine import door
from games.engine.actions import ACTIONS
from games.engine.models import Due
from games.notices import mentions, worker
from games.notices.models import Notice, Watch
from tests.notices.club import Club, notices, run_the_queue, told
from tests.table import Table, day

VOTE = "Vote on proposal 1"


@pytest.fixture
def rounds(db, clock):
    club = Club(clock, "aptomic", {"game.start_delay": "1 minute"}).join("judy")
    club.wait(minutes=1)
    return club.join("ada", "bob")


def test_one_list_holds_what_is_due_in_every_real_game(club, clock):
    other = Club(clock, "blank", {"proposals.period": "1 day"}, name="Another").join("ada", "bob")
    practice = Table("blank").join("ada", "keeper")
    for table in (club, other, practice):
        table.ada.proposes()

    def due(player):
        return [(each["game"], each["url"]) for each in player.api.get("/api/v1/due/").json()["results"]]

    assert due(club.bob) == [(table.slug, table.url("proposals/1/")) for table in (other, club)]
    assert due(club.keeper) == []
    clock.shift(timedelta(days=1))
    assert [game for game, _ in due(club.bob)] == [club.slug]
    assert told(club.ada) == ["Your proposal 1 is rejected"]


def test_a_new_due_is_a_notice_to_all_who_owe_it_but_the_actor(club):
    club.ada.proposes()
    assert [told(club[name]) for name in ("ada", "bob", "cy", "keeper")] == [[], [VOTE], [VOTE], []]
    assert notices(club.bob)[0]["due"]["until"] == "2031-03-07T12:00:00Z"
    club.vote(1, yes=["bob"])
    assert notices(club.bob)[0]["due"] is None
    assert "no longer due" in club.bob.client.get("/inbox/").text


def test_a_reminder_comes_once_with_a_quarter_left_to_those_who_still_owe(club):
    club.vote(club.ada.proposes(), yes=["bob"])
    club.wait(days=3, seconds=-1)
    assert told(club.cy, "reminder") == []
    club.clock.shift(timedelta(seconds=1))
    run_the_queue()
    assert [told(club[name], "reminder") for name in ("ada", "bob", "cy")] == [[VOTE], [], [VOTE]]
    club.wait(hours=1)
    worker.remind(club.row.pk)
    assert told(club.cy, "reminder") == [VOTE]


def test_a_pause_holds_a_reminder_back_by_its_length(club):
    club.ada.proposes()
    club.wait(days=2)
    club.keeper.does("pause")
    club.wait(days=1, hours=12)
    assert told(club.cy, "reminder") == []
    club.wait(days=8, hours=12)
    club.keeper.does("resume")
    club.wait(days=1, seconds=-1)
    assert told(club.cy, "reminder") == []
    club.wait(seconds=1)
    assert told(club.cy) == [VOTE, VOTE]


def test_a_deadline_that_is_moved_gets_a_new_reminder(club):
    club.ada.proposes()
    club.wait(days=3)
    club.keeper.does("move-deadline", deadline="vote-closes:1", to=day(8).isoformat(), reason="A holiday.")
    club.wait(days=3, seconds=-1)
    assert told(club.cy, "reminder") == [VOTE]
    club.wait(seconds=1)
    assert told(club.cy, "reminder") == [VOTE, VOTE]


def test_a_worker_that_comes_too_late_reminds_of_nothing_and_tidies_up(club):
    club.ada.proposes()
    club.wait(days=4)
    assert told(club.cy, "reminder") == []
    assert not Watch.objects.exists()
    club.wait(days=181)
    assert not Notice.objects.exists()


def test_any_features_due_is_told_once_however_it_arrives(club):
    def set_again():
        Due.objects.all().delete()
        asked = {"kind": "ringing", "subject": "", "label": "Ring the bell", "page": ["thread"], "until": day(1)}
        Due.objects.create(game=club.row, member=club.game.members.named("bob").get(), since=club.game.now(), **asked)
        club.wait(minutes=1)

    set_again()
    set_again()
    assert [(each["headline"], each["due"]["kind"]) for each in notices(club.bob)] == [("Ring the bell", "ringing")]
    assert told(club.ada) == []


def test_a_judge_hears_of_a_rule_and_its_author_of_the_verdict(rounds):
    number = rounds.ada.posts()
    assert told(rounds.judy)[-1] == "Judge FR 0.1"
    rounds.judge(number, "illegal", reason="It names *no* bird.")
    (verdict,) = [each for each in notices(rounds.ada) if each["kind"] == "verdict"]
    assert (verdict["headline"], verdict["excerpt"]) == ("Your FR 0.1 is illegal", "It names no bird.")
    rounds.keeper.does("hide", post=verdict["post"], reason="Rude.")
    assert "no bird" not in str(notices(rounds.ada)) + rounds.ada.client.get("/inbox/").text


def test_an_author_hears_that_a_keeper_corrected_a_verdict_and_why(rounds):
    number = rounds.ada.posts()
    rounds.judge(number, "illegal")
    rounds.keeper.does("correct-verdict", fantasy_rule=number, verdict="valid", reason="A slip.")
    last = [(each["headline"], each["excerpt"]) for each in notices(rounds.ada) if each["kind"] == "verdict"][-1]
    assert last == ("Your FR 0.1 is valid, by a keeper's correction", "A slip.")


def test_an_author_hears_that_a_keeper_corrected_an_outcome_and_why(club):
    club.ada.proposes()
    club.wait(days=4)
    club.keeper.does("correct-outcome", proposal=1, outcome="adopted", reason="Votes came by post.")
    assert [(each["headline"], each["excerpt"]) for each in notices(club.ada) if each["kind"] == "outcome"] == [
        ("Your proposal 1 is rejected", ""),
        ("Your proposal 1 is adopted, by a keeper's correction", "Votes came by post."),
    ]


def test_a_cases_parties_and_its_judge_hear_of_each_step_that_was_not_their_own(db, clock):
    club = Club(clock, "berserker", {"game.start_delay": "0"}).join("ada", "bob", "cy")
    club.ada.does("call-for-judgment", statement="Bob hummed.", defendants=["bob"])
    club.join("dee")
    club.cy.does("rule-on-case", case=1, ruling="true", reason="I heard it.")
    club.bob.does("appeal", case=1, argument="It was a bee.")
    club.dee.does("rule-on-case", case=1, ruling="false", reason="A bee it was.")
    club.keeper.does("correct-ruling", case=1, ruling="dismissed", reason="No rule forbids it.")
    brought, ruled, appealed, closed, corrected = (
        ("ada brought case 1 against you", "Bob hummed."),
        ("cy ruled on case 1: TRUE. You may appeal", "I heard it."),
        ("bob appealed case 1", "It was a bee."),
        ("Case 1 is closed: FALSE", "A bee it was."),
        ("Case 1 is closed: DISMISSED, by a keeper's correction", "No rule forbids it."),
    )
    assert {
        name: [(each["headline"], each["excerpt"]) for each in notices(club[name]) if each["kind"] == "case"]
        for name in ("ada", "bob", "cy", "dee")
    } == {
        "ada": [ruled, appealed, closed, corrected],
        "bob": [brought, ruled, closed, corrected],
        "cy": [appealed, closed, corrected],
        "dee": [],
    }


def test_a_verdict_by_default_and_the_end_of_eligibility_are_told(rounds):
    rounds.ada.posts()
    rounds.wait(days=3)
    assert told(rounds.ada, "verdict") == ["Your FR 0.1 is valid by default"]
    rounds.clock.move_to(rounds.until("bob") - timedelta(hours=1))
    rounds.wait()
    assert told(rounds.bob, "reminder") == ["Post a valid fantasy rule to stay eligible"]


def test_a_turns_ballot_is_a_due_and_each_proposer_hears_its_outcome(db, clock):
    club = Club(clock, "berserker", {"game.start_delay": "0"}).join("ada", "bob", "cy", "dee")
    number = club.ada.proposes()
    club.wait(days=8)
    assert told(club.bob) == ["Vote on the ballot of turn 1"]
    club.vote(number, yes=["ada", "bob", "cy"])
    club.wait(days=1, hours=12)
    assert [len(told(club[name], "reminder")) for name in ("bob", "dee")] == [0, 1]
    club.wait(hours=12)
    assert told(club.ada, "outcome") == [f"Your proposal {number} is adopted"]


def test_a_sealed_entry_mentions_nobody_and_is_not_found_until_its_box_opens(club):
    box = club.ada.does("open-box", title="Bids", closes_at=day(1).isoformat())["number"]
    club.ada.does("seal", box=box, text="@bob nightingales")
    assert told(club.bob, "mention") == []
    assert "nightingales" not in club.bob.sees("feed.atom")
    assert club.bob.reads("search/?q=nightingales")["results"] == []
    club.wait(days=1)
    assert club.bob.reads("search/?q=nightingales")["results"] != []


def test_mentions_and_replies(club):
    first = club.says("ada", "Hello, @BOB. And @ada, and @nobody.")
    club.says("bob", "Yes, @ada?\n\n> @cy said\n\n`@cy` me@cy https://example.org/@cy @cyril", reply_to=first)
    assert told(club.ada) == [f"bob replied to your post {first}"]
    assert told(club.bob) == ["ada mentioned you"]
    assert told(club.cy) == []
    assert notices(club.bob)[0]["url"] == club.url(f"posts/{first}/")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("@Ada Byron, hello", {"ada byron"}),
        ("@ada byronic", {"ada"}),
        ("(@ada) @bob's @ada (2)!", {"ada", "bob", "ada (2)"}),
        ("@ada.b @bob-x @bob_", set()),
        ("@ada\nbyron", {"ada"}),
        ("@ＡＤＡ.", {"ada"}),
        ("@x " * 50 + "@ada", set()),
    ],
)
def test_the_longest_name_after_an_at_sign_is_meant(text, meant):
    assert mentions.meant(mentions.readings(text), {"ada", "ada byron", "ada (2)", "bob"}) == meant


def test_hiding_a_post_takes_its_notices_back(club):
    club.keeper.does("hide", post=club.says("ada", "@bob is a goose"), reason="Abuse.")
    assert told(club.bob) == []
    assert "unread" not in club.bob.sees().partition("<main")[0]


@pytest.mark.parametrize("name", ["bob", "stranger"])
def test_whoever_can_no_longer_read_a_game_loses_its_notices(club, name):
    club.says("stranger", "Just visiting.")
    club.says("ada", f"@{name} nightingales")
    assert told(club[name]) == ["ada mentioned you"]
    club.keeper.does("describe-game", visibility="private")
    club.keeper.does("ban", member="bob", reason="Abuse.")
    club.says("ada", f"@{name} more nightingales")
    assert told(club[name]) == []
    page = club[name].client.get("/inbox/").text
    assert "nightingales" not in page
    assert "unread" not in page
    assert Notice.objects.count() == 1


def test_the_masthead_counts_what_is_unread_until_the_inbox_is_seen(club):
    for _ in range(32):
        club.says("ada", "@bob <b>look</b>")
    browser = club.bob.client
    assert '<span class="count">32<' in browser.get("/").text
    page = browser.get("/inbox/")
    assert page.text.count("&lt;b&gt;look") == 30
    assert '<span class="count">2<' in page.text
    assert len(notices(club.bob, "?unread=true")) == 2
    assert browser.get(f"/inbox/?before={page.context['older']}").text.count("New:") == 2
    club.says("ada", "@bob again")
    browser.post("/inbox/")
    assert 'class="count"' not in browser.get("/").text


def test_the_api_pages_the_inbox_and_marks_it_read(club, monkeypatch):
    monkeypatch.setattr("games.notices.api.PAGE", 2)
    posts = [club.says("ada", "@bob @cy") for _ in range(3)]
    api = club.bob.api
    first = api.get("/api/v1/notices/").json()
    second = api.get(first["next"]).json()
    assert [each["post"] for each in first["results"] + second["results"]] == posts[::-1]
    assert second["next"] is None
    assert api.post("/api/v1/notices/read/", {"up_to": first["results"][1]["id"]}, "json").status_code == 204
    assert [each["post"] for each in notices(club.bob, "?unread=true")] == posts[2:]
    assert api.post("/api/v1/notices/read/").status_code == 204
    assert notices(club.bob, "?unread=true") == []
    assert not any(each["read"] for each in notices(club.cy))


def test_bad_requests_are_answered_clearly(club):
    api = club.bob.api
    for response, field in (
        (api.get("/api/v1/notices/?before=soon"), "before"),
        (api.get("/api/v1/notices/?unread=perhaps"), "unread"),
        (api.post("/api/v1/notices/read/", {"all": True}, "json"), "all"),
        (api.put("/api/v1/notices/mail/", {"mail": "hourly"}, "json"), "mail"),
        (api.put("/api/v1/notices/mail/", [], "json"), "non_field_errors"),
    ):
        assert response.status_code == 400
        assert field in response.json()["errors"]
    for path in ("due", "notices", "notices/mail", "notices/feeds"):
        assert APIClient().get(f"/api/v1/{path}/").status_code == 401


def test_notices_cost_the_same_few_queries_however_many_play(club, settings):
    settings.SENDS_MAIL = True
    first, caller = club.says("bob", "Hello."), club.ada.caller

    def cost(action, **data):
        with CaptureQueriesContext(connection) as queries:
            door.act(club.row, caller, ACTIONS[action], data)
        return len(queries)

    def costs():
        return cost("say", text="Hm."), cost("say", text="@cy", reply_to=first), cost("propose", title="A", text="B")

    club.ada.proposes()
    few = costs()
    club.join(*(f"player{number}" for number in range(12)))
    assert costs() == few
    # Who is meant, their notices, and the task that mails them.
    assert few[1] == few[0] + 3


def test_a_rehearsal_and_a_practice_copy_tell_nobody(club):
    door.rehearse(club.row, club.ada.caller, ACTIONS["say"], {"text": "@bob"})
    club.ada.proposes()
    before = Notice.objects.count()
    assert club.ada.api.post(f"/api/v1{club.url('copies/')}", {"proposal": 1}, "json").status_code == 201
    club.wait(minutes=1)
    assert told(club.bob) == [VOTE]
    assert Notice.objects.count() == before

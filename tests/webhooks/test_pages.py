"""Adding, seeing and removing webhooks, on the pages and in the API."""

import re

from standardwebhooks import Webhook as Checker

from games.engine import limits
from games.webhooks.models import Webhook
from tests.webhooks.hooks import add, ask, work


def test_who_may_add_and_see_one(club, receiver):
    own, games = add(club.ada, receiver), add(club.keeper, receiver, for_game=True)
    assert ask(club.stranger, url=receiver.url).status_code == 403
    assert ask(club.ada, url=receiver.url, for_game=True).status_code == 403
    assert ask(club.keeper, f"{own['id']}/", "delete").status_code == 404
    assert ask(club.bob, f"{games['id']}/deliveries/", "get").status_code == 404
    assert "has a webhook already" in ask(club.ada, url=receiver.url).json()["errors"]["url"][0]
    assert "format" in ask(club.ada, url=receiver.url, format="morse").json()["errors"]
    club.keeper.does("name-keeper", member="bob")
    assert [(hook["id"], "secret" in hook) for hook in club.bob.reads("webhooks/")["results"]] == [(games["id"], False)]
    assert "private-part" not in str(games) + club.keeper.sees(f"webhooks/{games['id']}/")
    statuses = [ask(club.ada, url=f"{receiver.url}{count}").status_code for count in range(limits.WEBHOOKS)]
    assert statuses[-2:] == [201, 409]
    club.ada.does("resign")
    assert ask(club.ada, f"{own['id']}/test/").status_code == 403


def test_the_pages_add_test_and_remove_one(club, receiver):
    client, page = club.ada.client, club.url("webhooks/")
    assert page in club.ada.sees("members/")
    refused = client.post(page, {"url": "gopher://a.test", "format": "standard"})
    assert (refused.status_code, "whole address" in refused.text, "gopher://a.test" in refused.text) == (
        400,
        True,
        True,
    )
    secret = re.search(r'value="(whsec_[^"]+)', client.post(page, {"url": receiver.url, "format": "standard"}).text)[1]
    own = Webhook.objects.get().get_absolute_url()
    client.post(own, {"test": ""})
    work()
    assert Checker(secret).verify(receiver.got[0][2], receiver.got[0][1])["type"] == "webhook.test"
    assert "It answered 204." in client.get(own).text
    assert "Yours. It sends each post and your notices as signed JSON." in client.get(own).text
    assert "no webhook" in client.post(own, {"remove": ""}, follow=True).text

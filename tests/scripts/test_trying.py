from tests.changes import enact


def tried(table, script, **asked):
    body = {"function": "it", "changes": [enact(settings={"script.new": script})], **asked}
    return table.ada.api.post(f"/api/v1/games/{table.slug}/scripts/try/", body, format="json").json()


def test_trying_a_function_keeps_nothing_and_says_why_when_it_cannot(market):
    last_hash = market.game.last_hash
    welcome = '@when("member joined")\ndef it(member):\n    member.coins += 5'
    assert tried(market, welcome, member="bob")["changes"] == ["bob: +5 coins (now 15)."]
    assert tried(market, welcome, inputs={"member": "bob"})["changes"] == ["bob: +5 coins (now 15)."]
    assert "Mend script.new first. Line 1" in tried(market, "def it(:")["detail"]
    assert "It takes a table" in tried(market, "def it(prices: dict[Text, Number]):\n    pass")["detail"]
    assert market.game.last_hash == last_hash

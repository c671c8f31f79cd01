import gzip


def test_a_long_page_is_compressed_whole_and_its_size_gives_nothing_away(db, client):
    plain = client.get("/manual/settings/")
    packed = [client.get("/manual/settings/", headers={"Accept-Encoding": "br, gzip"}) for _ in range(5)]
    assert "Content-Encoding" not in plain
    for each in packed:
        assert gzip.decompress(each.content) == plain.content
        assert (each["Content-Encoding"], int(each["Content-Length"])) == ("gzip", len(each.content))
        assert "Accept-Encoding" in each["Vary"]
        assert len(each.content) < len(plain.content) / 2
    assert len({len(each.content) for each in packed}) > 1

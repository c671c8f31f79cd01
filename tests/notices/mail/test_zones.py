"""With no zone chosen, mail follows the browser that the reader last used."""

from tests.notices.club import give_address
from tests.table import day


def visits(player, zone):
    browser = player.client
    browser.cookies["zone"] = zone
    return browser.get("/inbox/settings/").text


def test_the_daily_mail_comes_in_the_browsers_morning_and_gives_its_times(club, smtp):
    give_address(club.bob)
    club.bob.api.put("/api/v1/notices/mail/", {"mail": "daily"}, format="json")
    visits(club.bob, "Asia%2FTokyo")
    assert "Asia/Tokyo" in visits(club.bob, "../nowhere")
    club.ada.proposes()
    club.clock.move_to(day(0).replace(hour=21, minute=59))
    club.wait()
    assert smtp.take() == []
    club.wait(minutes=1)
    (mail,) = smtp.take()
    assert "By Friday 7 March, 21:00 JST." in mail.text


def test_the_page_names_the_zone_that_the_next_mail_will_use(club, smtp):
    give_address(club.bob)
    assert "in UTC until it has told the site its zone." in visits(club.bob, "")
    assert "last used, Asia/Tokyo." in visits(club.bob, "Asia%2FTokyo")
    assert "last used, Europe/Oslo." in visits(club.bob, "Europe%2FOslo")


def test_a_chosen_zone_outranks_the_browsers(club, smtp):
    give_address(club.bob)
    club.bob.client.post("/accounts/profile/", {"time_zone": "America/New_York"})
    visits(club.bob, "Asia%2FTokyo")
    club.ada.proposes()
    club.wait()
    (mail,) = smtp.take()
    assert "07:00 EST" in mail.text

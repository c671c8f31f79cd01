from games.pages.navigation import Card

Card("aside", "notices/follow.html", lambda seat, _: None if seat.game.practice else {}, position=99)

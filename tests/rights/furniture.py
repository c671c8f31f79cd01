"""The things of a reader's own that routes name, and the secrets among them."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str

from games.archive.readers.players import NAME
from games.engine.actions.idempotency import fingerprint
from games.engine.jobs.models import Job
from games.members.admission.join_link import token_of
from games.notices import links
from games.push.devices import EXAMPLE_AUTH, EXAMPLE_P256DH
from games.rounds.models import FantasyRule
from nomicsite.accounts.models import Token
from nomicsite.accounts.sign_up_links import new_path
from tests.factories import PASSWORD
from tests.notices.club import give_address
from tests.pictures.photos import flag, saved, upload
from tests.rights.markup import line, name, prose
from tests.rights.story import roster

PASTED = {
    "ruleset": f"## 70 {name('pasted')}\n\n{prose('pasted')}".replace("\r", ""),
    "ballot": f"Proposal 999 - {name('pasted')} [Action]\n\n{prose('pasted')}".replace("\r", ""),
    "roster": roster(name("pasted")).replace("\r", "").strip(),
    "fleet": roster(name("pasted"), headings=("name", "icon")).replace("\r", "").strip(),
}


def furnish(scene):
    game, member, api = scene.game, scene["member"], f"/api/v1/games/{scene.slug}/"

    def made(player, path, **data):
        response = player.api.post(api + path, data, format="json")
        assert response.status_code == 201, response.text
        return response.json()

    give_address(member)
    unconfirmed = EmailAddress.objects.create(user=scene.users["judge"], email="judge@example.org")
    draft = made(member, "drafts/", title=line("A private draft"), text=prose("draft"))
    own_hook = made(member, "webhooks/", url=f"{scene.parts['hook_url']}private-path")
    games_hook = made(scene.keeper, "webhooks/", url=scene.parts["hook_url"], for_game=True, format="discord")
    keys = {"p256dh": EXAMPLE_P256DH, "auth": EXAMPLE_AUTH}
    phone = keys | {"endpoint": f"{scene.parts['hook_url']}private-path", "kinds": []}
    device = member.api.post("/api/v1/notices/devices/", phone, format="json").json()
    unjudged = FantasyRule.objects.filter(round__game=game).latest("post")
    scene["judge"].client.post(f"/panel/games/fantasyrule/{unjudged.pk}/", {"digest": line("A private digest")})
    calendar = member.api.get("/api/v1/notices/feeds/").json()["calendar"].rpartition("/")[2].removesuffix(".ics")
    invitation = game.invitations.filter(seat=None).get().token
    user = member.caller.user
    picture, markdown = upload(member)
    member.does("say", text=markdown)
    talk = scene.game.last_post
    error = {"status": 409, "code": "refused", "detail": line("failure")}
    failed_job = Job.objects.create(kind="advance-clock", title=line("job"), account=user, status="failed", error=error)
    scene.parts |= {
        "password": PASSWORD,
        "job": failed_job.key,
        "running_job": Job.objects.create(kind="advance-clock", title=line("job"), account=user).key,
        "talk": talk,
        "picture": picture,
        "unposted": upload(member, saved(flag((8, 8))))[0],
        "player": name("member"),
        "line": line("typed"),
        "prose": prose("typed"),
        "draft": draft["id"],
        "own_hook": own_hook["id"],
        "games_hook": games_hook["id"],
        "device": device["id"],
        **keys,
        "invitation": invitation,
        "join_link": token_of(game),
        "calendar": calendar,
        "unsubscribe": links.unsubscribe(user).split("/")[-2],
        "welcome": new_path(timedelta(days=1)).split("/")[-2],
        "confirmation": EmailConfirmationHMAC(unconfirmed).key,
        "reset_for": user_pk_to_url_str(user),
        "reset": default_token_generator.make_token(user),
        "members_token": Token.objects.get(user=user).token_key,
        "game": game.pk,
        "slug": game.slug,
        "member_account": user.pk,
        "export": scene.keeper.api.get(f"/api/v1/games/{scene.practice_game.slug}/export/").text,
        "game_row": game.pk,
        "fantasyrule_row": unjudged.pk,
        "thing_row": game.thing_versions.existing().earliest("number").pk,
        "by_hand": game.posts.filter(action="update").latest("number").number,
        **{f"{kind}_row": getattr(game, rows).earliest("pk").pk for kind, rows in PANEL_ROWS.items()},
        **PASTED,
        **{f"{kind}_seen": fingerprint(text) for kind, text in PASTED.items()},
        "roster_seen": fingerprint(PASTED["roster"], {"name": NAME, "motto": "motto"}),
        "fleet_seen": fingerprint("boat", PASTED["fleet"]),
    }
    scene.secrets = {
        "A private draft": {"member"},
        "A private digest": {"judge"},
        "A bid under seal": set(),
        "private-path": set(),
        own_hook["secret"]: set(),
        game.seed: set(),
        invitation: {"keeper", "read-only-token"},
        token_of(game): {"keeper", "read-only-token"},
        calendar: {"member"},
    }


PANEL_ROWS = {
    "member": "members",
    "deadline": "deadlines",
    "proposal": "proposals",
    "case": "cases",
    "poll": "polls",
    "timer": "timers",
    "motion": "motions",
    "box": "boxes",
    "election": "elections",
    "page": "pages",
}

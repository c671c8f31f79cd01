from axe_playwright_python.sync_playwright import Axe
from django.test import Client

from tests.factories import PASSWORD, UserFactory

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


class Person:
    def __init__(self, page):
        self.page, self.faults = page, []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.on("response", lambda response: response.status >= 500 and self.faults.append(response.url))

    def is_signed_in(self, name, site):
        client = Client()
        client.force_login(UserFactory(username=name))
        self.page.context.add_cookies([{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": site}])

    def signs_up(self, name):
        self.follows("Sign up")
        self.page.get_by_label("Username").fill(name)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.page.get_by_label("Password (again)").fill(PASSWORD)
        self.presses("Sign up")

    def follows(self, link):
        self.page.get_by_role("link", name=link).first.click()
        self.page.wait_for_load_state()

    def presses(self, button, *, exact=True):
        self.page.get_by_role("button", name=button, exact=exact).first.click()
        self.page.wait_for_load_state()

    def writes(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def finds_no_barrier(self):
        found = Axe().run(self.page).response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], self.page.url

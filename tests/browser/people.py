from axe_playwright_python.sync_playwright import Axe
from django.test import Client

from tests.factories import PASSWORD, UserFactory

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


class Person:
    def __init__(self, page):
        self.page, self.faults = page, []
        page.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        page.context.on(
            "console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text)
        )
        page.context.on("response", lambda response: response.status >= 500 and self.faults.append(response.url))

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
        self._reaches("link", name=link).click()
        self.page.wait_for_load_state()

    def presses(self, button, *, exact=True):
        self._reaches("button", name=button, exact=exact).click()
        self.page.wait_for_load_state()

    def _reaches(self, role, **named):
        """On a phone, it may first have to open the sheet that holds it."""
        shown = self.page.get_by_role(role, **named)
        in_a_sheet = self.page.locator("[popover]").filter(
            has=self.page.get_by_role(role, include_hidden=True, **named)
        )
        if not shown.count() and in_a_sheet.count():
            self.page.locator(f"[popovertarget={in_a_sheet.first.get_attribute('id')}]").first.click()
        return shown.first

    def writes(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def finds_no_barrier(self):
        found = Axe().run(self.page).response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], self.page.url

"""Django's admin, with the site's own words on its first page."""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest

# By the label of each app, in the order in which they are listed.
HEADINGS = {"games": "Games", "accounts": "Accounts", "account": "Mail", "auth": "Rights", "django_q": "The worker"}


class OperatorSite(AdminSite):
    site_header = site_title = "Nomicsite admin"
    index_title = "Games, accounts and tasks"
    enable_nav_sidebar = False

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        ours = [apps.pop(label) | {"name": heading} for label, heading in HEADINGS.items() if label in apps]
        return [*ours, *apps.values()]


class OperatorConfig(AdminConfig):
    default_site = "nomicsite.operator.site.OperatorSite"

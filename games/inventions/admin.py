"""The base of the keepers' lists of elections, polls, boxes and pages."""

from django.contrib import admin

from games.panel.admin import PanelAdmin


class NumberedAdmin(PanelAdmin):
    list_filter = (("game", admin.RelatedOnlyFieldListFilter),)
    ordering = ("-pk",)
    sortable_by = ()

from django.urls import path

from games.discord import views

pages = [path("discord/", views.channels_page, name="discord")]
site_pages = [path("discord/interactions/", views.receive, name="discord-interactions")]

from django.urls import path

from games.thread import api as routes
from games.thread import views
from games.thread.away import views as away
from games.thread.discussions import views as discussions
from games.thread.edits import views as edits
from games.thread.search import api as search_routes
from games.thread.search import views as search

site_pages = [path("search/", search.whole_site, name="search-site")]
site_api = [path("search/", search_routes.SearchSite.as_view(), name="search-site")]
pages = [
    path("", views.thread, name="thread"),
    path("write/<slug:name>/", views.write, name="write"),
    path("news/", views.news, name="news"),
    path("posts/<number:number>/", views.permalink, name="post"),
    path("posts/<number:number>/record/", views.record, name="record"),
    path("posts/<number:number>/edit/", edits.edit, name="post-edit"),
    path("posts/<number:number>/history/", edits.history, name="post-history"),
    path("discussions/<slug:kind>/<str:number>/", discussions.discussion, name="discussion"),
    path("away/<number:number>/", away.away, name="away"),
    path("draws/<number:number>/", views.draw, name="draw"),
    path("search/", search.one_game, name="search"),
]
api = [
    path("posts/", routes.Posts.as_view(), name="posts"),
    path("posts/<number:number>/", routes.OnePost.as_view(), name="post"),
    path("away/", away.Away.as_view(), name="away"),
    path("search/", search_routes.SearchGame.as_view(), name="search"),
]

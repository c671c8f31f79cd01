from django.urls import path

from games.scripts.motions import views

pages = [path("motions/<number:number>/", views.motion_page, name="motion")]
api = [
    path("motions/", views.MotionList.as_view(), name="motions"),
    path("motions/<number:number>/", views.OneMotion.as_view(), name="motion"),
]

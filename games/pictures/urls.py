from django.urls import path

from games.pictures import api as routes
from games.pictures import views

pages = [
    path("pictures/", views.upload, name="upload-picture"),
    path("pictures/<slug:name>.webp", views.picture, {"column": "whole"}, name="picture"),
    path("pictures/small/<slug:name>.webp", views.picture, {"column": "small"}, name="small-picture"),
]
api = [
    path("pictures/", routes.Pictures.as_view(), name="pictures"),
    path("pictures/<slug:name>.webp", routes.OnePicture.as_view(), name="picture"),
]

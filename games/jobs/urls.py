from django.urls import path

from games.jobs import views
from games.jobs.api import Jobs, OneJob

site_pages = [
    path("jobs/<slug:key>/", views.job_page, name="job"),
    path("jobs/<slug:key>/cancel/", views.cancel, name="cancel-job"),
]
site_api = [
    path("jobs/", Jobs.as_view(), name="jobs"),
    path("jobs/<slug:key>/", OneJob.as_view(), name="job"),
]

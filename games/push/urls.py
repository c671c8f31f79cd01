from django.urls import path

from games.push import api as routes
from games.push import home_screen, views

site_pages = [
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker, name="service-worker"),
    path("inbox/devices/", views.own_devices, name="devices"),
    path("inbox/devices/<number:number>/", views.one_device, name="device"),
]
site_api = [
    path("notices/push-key/", routes.PushKey.as_view(), name="push-key"),
    path("notices/devices/", routes.Devices.as_view(), name="devices"),
    path("notices/devices/<number:number>/", routes.OneDevice.as_view(), name="device"),
    path("notices/devices/<number:number>/test/", routes.DeviceTest.as_view(), name="device-test"),
]

from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from games.urls import routes
from nomicsite.accounts import api, sign_up_links
from nomicsite.accounts import views as accounts
from nomicsite.http import errors
from nomicsite.http.health import healthz
from nomicsite.manual import views as manual
from nomicsite.operator import api as operator

# The operator signs in like anyone else, under the same rate limits.
admin.site.login = accounts.operator_login  # type: ignore[method-assign]

urlpatterns = [
    *routes(settings.SUB_GAMES),
    path("healthz", healthz),
    path("api/v1/tokens/", api.Tokens.as_view()),
    path("api/v1/tokens/<slug:key>/", api.OneToken.as_view()),
    path("api/v1/account/deletion/", api.Deletion.as_view()),
    path("api/v1/operator/games/", operator.GameCosts.as_view()),
    path("api/v1/operator/games/<slug:address>/", operator.AnyGame.as_view()),
    path("accounts/delete/", accounts.deletion_page, name="delete-account"),
    path("accounts/welcome/<slug:secret>/", sign_up_links.welcome, name="welcome"),
    path("accounts/profile/", accounts.profile, name="profile"),
    path("accounts/password/reset/", accounts.forgotten_password),
    path("accounts/email/", accounts.mail_address),
    path("accounts/", include("allauth.urls")),
    path("manual/", manual.contents, name="manual"),
    path("manual/<slug:name>/", manual.page, name="manual-page"),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_often
handler500 = errors.server_error

from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path, re_path, register_converter
from django.urls.converters import IntConverter, StringConverter

from casino.api.errors import NoSuchCall
from casino.api.reference import OpenApi, reference
from casino.health import health
from casino.navigation import home
from casino.staff.views import ChangePassword, SignInForm, second_factor


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"  # a longer number would overflow in the database


class TableConverter(StringConverter):
    regex = r"[\w .-]{1,40}"


class LabelConverter(StringConverter):
    regex = r"[^\x00-\x1f]{1,200}"  # PostgreSQL refuses to look for a NUL


register_converter(IdConverter, "id")
register_converter(TableConverter, "table")
register_converter(LabelConverter, "label")

urlpatterns = [
    path("", home, name="home"),
    path("sign-in/", auth.LoginView.as_view(authentication_form=SignInForm), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", ChangePassword.as_view(), name="password"),
    path("second-factor/", second_factor, name="second-factor"),
    path("health/", health),
    path("health/<slug:only>/", health),
    path("admin/", admin.site.urls),
    path("api/docs/", reference, name="api-docs"),
    path("api/schema/", OpenApi.as_view(), name="api-schema"),
    path("api/", include("tables.api.urls")),
    path("api/", include("training.api.urls")),
    re_path("^api/", NoSuchCall.as_view()),
    path("", include("tables.views.urls")),
    path("", include("training.views.urls")),
]

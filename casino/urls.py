from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path, re_path, register_converter
from django.urls.converters import IntConverter

from casino.api.errors import NoSuchCall
from casino.navigation import home
from casino.staff.views import ChangePassword


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"  # a longer number would overflow in the database


register_converter(IdConverter, "id")

urlpatterns = [
    path("", home, name="home"),
    path("sign-in/", auth.LoginView.as_view(), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", ChangePassword.as_view(), name="password"),
    path("admin/", admin.site.urls),
    path("api/", include("tables.api.urls")),
    path("api/", include("training.api.urls")),
    re_path("^api/", NoSuchCall.as_view()),
    path("", include("tables.views.urls")),
    path("", include("training.views.urls")),
]

from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path

from casino.navigation import home
from casino.staff.views import ChangePassword

urlpatterns = [
    path("", home, name="home"),
    path("sign-in/", auth.LoginView.as_view(), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", ChangePassword.as_view(), name="password"),
    path("admin/", admin.site.urls),
    path("api/", include("tables.api.urls")),
    path("api/", include("training.api.urls")),
    path("", include("tables.views.urls")),
    path("", include("training.views.urls")),
]

"""Django admin, behind the site's own sign-in."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse


class PitbookAdminSite(admin.AdminSite):
    site_header = site_title = "Pitbook"
    index_title = "Set-up"
    enable_nav_sidebar = False

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect(reverse("sign-in", query={"next": request.GET.get("next", "/admin/")}))

    login.login_required = False  # type: ignore[attr-defined]

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("password")  # which records it


class PitbookAdminConfig(AdminConfig):
    default_site = "casino.admin_site.PitbookAdminSite"

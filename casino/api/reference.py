"""The OpenAPI description, and a page to read and try it."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.csp import CSP
from django.views.decorators.csp import csp_override
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.authentication import SessionAuthentication

from casino.staff.access import HasRole, StaffRequest, role_required
from casino.staff.roles import STAFF, Role
from casino.staff.tokens import BearerAuthentication


class OpenApi(SpectacularJSONAPIView):
    authentication_classes = [BearerAuthentication, SessionAuthentication]
    permission_classes = [HasRole]
    roles = tuple(Role)


@csp_override(settings.SECURE_CSP | {"img-src": [CSP.SELF, "data:"]})  # Swagger UI's icons
@role_required(*STAFF)
def reference(request: StaffRequest) -> HttpResponse:
    return render(request, "api.html")

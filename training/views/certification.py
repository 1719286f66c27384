from django.http import HttpResponse
from django.shortcuts import render

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from training.models import Assignment
from training.services.certification import certifications


@role_required(Role.PIT_BOSS)
def certification(request: StaffRequest) -> HttpResponse:
    assigned = Assignment.objects.filter(school_class=None, withdrawn=False).select_related("table")
    context = {"games": certifications(), "assignments": assigned.order_by("-pk")[:50]}
    return render(request, "training/certification.html", context)

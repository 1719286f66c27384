"""A trainee's progress, for themselves or for an instructor."""

import math
from datetime import date, timedelta

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from casino.staff.access import StaffRequest, role_required
from casino.staff.models import User
from casino.staff.roles import Role
from training.drills.skills import SKILLS, Skill
from training.models import DailyTally, Mastery, TestResult
from training.services.drills import LEARNER_ROLES
from training.services.reports import common_mistakes, disclosed_answers, tallies_by_skill
from training.views.charts import Chart, chart
from training.views.drills import listed

LONGEST, SHORTEST = timedelta(days=90), timedelta(days=6)


@role_required(*LEARNER_ROLES)
def own_progress(request: StaffRequest) -> HttpResponse:
    return _progress(request, request.user)


@role_required(Role.INSTRUCTOR)
def trainee_progress(request: StaffRequest, pk: int) -> HttpResponse:
    return _progress(request, get_object_or_404(User, pk=pk, is_device=False))


def _progress(request: StaffRequest, trainee: User) -> HttpResponse:
    today = timezone.localdate()
    tallies = tallies_by_skill(trainee, since=today - LONGEST)
    days = min([today - SHORTEST, *(run[0].day for run in tallies.values())]), today
    standings = Mastery.standings(trainee.pk)
    answers = disclosed_answers().filter(trainee=trainee).order_by("-pk")
    if (skill := request.GET.get("skill")) in SKILLS:
        answers = answers.filter(question__skill=skill)
    if "wrong" in request.GET:
        answers = answers.filter(score__mistake__gt="")
    context = {
        "trainee": trainee,
        "days": days,
        "skills": [
            (name, skill, standings[name], _charts(skill, tallies[name], days))
            for name, skill in SKILLS.items()
            if name in standings
        ],
        "mistakes": common_mistakes(trainee),
        "results": TestResult.objects.filter(drill__trainee=trainee)
        .select_related("drill__table__house_rules")
        .order_by("-pk")[:20],
        "answers": Paginator(listed(answers), 25).get_page(request.GET.get("page")),
    }
    return render(request, "training/progress.html", context)


def _charts(skill: Skill, tallies: list[DailyTally], days: tuple[date, date]) -> list[Chart]:
    if not tallies:
        return []
    accuracy = {tally.day: 100 * tally.correct / tally.answered for tally in tallies}
    seconds = {tally.day: tally.millis / tally.answered / 1000 for tally in tallies}
    slowest = math.ceil(max(skill.seconds * 1.2, *seconds.values()) / 5) * 5
    return [
        chart("Right answers", accuracy, days, unit="%", top=100),
        chart("Seconds an answer", seconds, days, unit=" s", top=slowest, target=skill.seconds),
    ]

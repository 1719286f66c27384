from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.calls import Call
from casino.api.errors import Conflict
from casino.staff.roles import Role
from training.api.serializers import AnswerRequest, DrillRequest
from training.drills.grading import cost
from training.models import Question
from training.services.answers import submit_answer
from training.services.drills import LEARNER_ROLES, NotNow, next_question, start_drill
from training.services.reports import disclosed_score, questions_open_to


class SchoolView(Call):
    roles: tuple[Role, ...] = LEARNER_ROLES

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(Conflict(str(exc)) if isinstance(exc, NotNow) else exc)


class Drills(SchoolView):
    @extend_schema(request=DrillRequest, responses={201: dict})
    def post(self, request: Request) -> Response:
        """Start a drill, and get its `id`."""
        body = DrillRequest(data=request.data)
        body.is_valid(raise_exception=True)
        try:
            drill = start_drill(self.caller, **body.validated_data)
        except NotNow as error:
            raise ValidationError({"skill": str(error)}) from None
        return Response({"id": drill.pk}, status.HTTP_201_CREATED)


class Questions(SchoolView):
    @extend_schema(request=None, responses={201: dict})
    def post(self, request: Request, pk: int) -> Response:
        """Get the drill's next question: its `id`, `rules`, `events` and `asks`."""
        drill = get_object_or_404(self.caller.drills.select_related("table__house_rules"), pk=pk)
        question = next_question(drill, skip=True)
        body = {
            "id": question.pk,
            "skill": question.skill,
            "level": question.level,
            "rules": question.rules.as_dict(),
            "events": [],
            **question.sheet,
        }
        return Response(body, status.HTTP_201_CREATED)


class Answers(SchoolView):
    @extend_schema(request=AnswerRequest, responses={202: dict})
    def post(self, request: Request, pk: int) -> Response:
        """Answer a question, once."""
        own = Question.objects.filter(drill__trainee=self.caller).select_related("drill")
        question = get_object_or_404(own, pk=pk)
        body = AnswerRequest(data=request.data, context={"asks": question.exercise.sheet.asks})
        body.is_valid(raise_exception=True)
        submit_answer(question, body.validated_data["given"])
        return Response({"status": "pending"}, status.HTTP_202_ACCEPTED)


class Scores(SchoolView):
    roles = (*LEARNER_ROLES, Role.INSTRUCTOR)

    @extend_schema(responses={200: dict, 202: dict})
    def get(self, request: Request, pk: int) -> Response:
        """Get an answer's score, or 202 until there is one."""
        question = get_object_or_404(questions_open_to(self.caller), pk=pk)
        score = disclosed_score(question)
        if score is None:
            return Response({"status": "pending"}, status.HTTP_202_ACCEPTED)
        sheet, key = question.exercise
        seats: list[dict[str, Any]] = []
        answers = []
        for ask, solution, mark in zip(sheet.asks, key, score.decoded_marks(), strict=True):
            shared = {"given": mark.given, "mistake": mark.mistake}
            told = {"working": solution.working, "cost": cost(ask, mark)}
            answers.append({"label": ask.label, "right": mark.right, **shared, **told})
            if ask.seat:
                seats.append({"seat": ask.seat, "owed": mark.right, **shared})
        seats.sort(key=lambda each: each["seat"])
        return Response({"correct": score.correct, "seats": seats, "answers": answers})

from django.urls import path

from tables.api.rounds import Moves, OneRound, Rounds
from tables.api.tables import OneTable, Tables

urlpatterns = [
    path("tables/", Tables.as_view()),
    path("tables/<table:name>/", OneTable.as_view()),
    path("tables/<table:name>/moves/", Moves.as_view()),
    path("tables/<table:name>/rounds/", Rounds.as_view()),
    path("tables/<table:name>/rounds/<label:id>/", OneRound.as_view()),
]

from django.urls import path

from tables.api.audit import Findings, Replay, Search, Verdicts
from tables.api.rounds import Moves, OneRound, Rounds
from tables.api.tables import OneTable, Tables

urlpatterns = [
    path("rounds/", Search.as_view()),
    path("rounds/<id:stream>/<id:position>/", Replay.as_view()),
    path("rounds/<id:stream>/<id:position>/findings/<id:number>/", Verdicts.as_view()),
    path("findings/", Findings.as_view()),
    path("tables/", Tables.as_view()),
    path("tables/<table:name>/", OneTable.as_view()),
    path("tables/<table:name>/moves/", Moves.as_view()),
    path("tables/<table:name>/rounds/", Rounds.as_view()),
    path("tables/<table:name>/rounds/<label:id>/", OneRound.as_view()),
]

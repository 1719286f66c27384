from django.urls import include, path

from tables.views.replay import replay
from tables.views.reports import money
from tables.views.rounds import rounds
from tables.views.versions import comparison, payout_card, sign

app_name = "tables"
urlpatterns = [
    path("rules/<id:pk>/sign/", sign, name="sign"),
    path("rules/<id:pk>/payouts/", payout_card, name="payout-card"),
    path("rules/<id:pk>/compare/", comparison, name="compare"),
    path("rounds/", rounds, name="rounds"),
    path("rounds/<id:stream>/<id:position>/", replay, name="round"),
    path("reports/", money.takings, name="takings"),
    path("reports/players/", money.players, name="players"),
    path("", include("tables.views.pit.urls")),
]

from django.urls import path

from tables.views.replay import replay
from tables.views.rounds import rounds
from tables.views.versions import comparison, payout_card, sign

app_name = "tables"
urlpatterns = [
    path("rules/<id:pk>/sign/", sign, name="sign"),
    path("rules/<id:pk>/payouts/", payout_card, name="payout-card"),
    path("rules/<id:pk>/compare/", comparison, name="compare"),
    path("rounds/", rounds, name="rounds"),
    path("rounds/<id:stream>/<id:position>/", replay, name="round"),
]

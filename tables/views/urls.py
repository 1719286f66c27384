from django.urls import include, path

from tables.views import replay, rounds, seals, uploads
from tables.views.reports import money, patterns
from tables.views.versions import comparison, payout_card, sign

app_name = "tables"
urlpatterns = [
    path("rules/<id:pk>/sign/", sign, name="sign"),
    path("rules/<id:pk>/payouts/", payout_card, name="payout-card"),
    path("rules/<id:pk>/compare/", comparison, name="compare"),
    path("rounds/", rounds.rounds, name="rounds"),
    path("rounds/<id:stream>/<id:position>/", replay.replay, name="round"),
    path(
        "rounds/<id:stream>/<id:position>/report/",
        replay.replay,
        {"template": "tables/dispute.html"},
        name="dispute",
    ),
    path("rounds/<id:stream>/<id:position>/<id:number>/", replay.give_verdict, name="verdict"),
    path("findings/", rounds.findings, name="findings"),
    path("uploads/", uploads.upload_list, name="uploads"),
    path("uploads/<id:pk>/", uploads.upload, name="upload"),
    path("uploads/<id:pk>/audit.csv", uploads.upload_report, name="upload-report"),
    path("seals/", seals.seals, name="seals"),
    path("seals/verify/", seals.verify_now, name="verify"),
    path("seals/log/", seals.export, name="export"),
    path("seals/key/", seals.public_key, name="public-key"),
    path("seals/checkpoint/", seals.checkpoint, name="checkpoint"),
    path("reports/mispays/", patterns.mispays, name="mispays"),
    path("reports/corrections/", patterns.corrections, name="corrections"),
    path("reports/pairs/", patterns.pairs, name="pairs"),
    path("reports/exposure/", patterns.exposed, name="exposure"),
    path("reports/", money.takings, name="takings"),
    path("reports/players/", money.players, name="players"),
    path("", include("tables.views.pit.urls")),
]

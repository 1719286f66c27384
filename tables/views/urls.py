from django.urls import path

from tables.views.replay import replay
from tables.views.rounds import rounds

app_name = "tables"
urlpatterns = [
    path("rounds/", rounds, name="rounds"),
    path("rounds/<id:stream>/<id:position>/", replay, name="round"),
]

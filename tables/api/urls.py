from django.urls import re_path

from tables.api.tables import TableView

urlpatterns = [re_path(r"^tables/(?P<name>[\w .-]+)/$", TableView.as_view(), name="api-table")]

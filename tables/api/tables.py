from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.staff.access import holds
from casino.staff.roles import Role
from tables.models import Table
from tables.services.queries import rules_in_force


class TableView(APIView):
    roles = tuple(Role)

    def get(self, request: Request, name: str) -> Response:
        tables = Table.objects.select_related("stream")
        if holds(request.user, Role.DEVICE):
            tables = tables.filter(devices__account_id=request.user.pk)
        table = tables.filter(name__iexact=name).first()
        if table is None and holds(request.user, Role.DEVICE):
            raise PermissionDenied("A device can read only its own table.")
        if table is None:
            raise NotFound(f"There is no table called {name}.")
        posted = rules_in_force(table)
        return Response(
            {
                "name": table.name,
                "in_use": table.in_use,
                "rules_name": posted.name,
                "rules_version": posted.version,
                "rules": posted.rules.as_dict(),
            }
        )

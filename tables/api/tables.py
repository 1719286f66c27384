from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.staff.roles import Role
from tables.api.bodies import InPlay, TableDetail, TableLine, TablePage
from tables.api.calls import PAGING, FloorCall, answer
from tables.models import Table
from tables.services.queries import state_of


class Tables(FloorCall):
    roles = tuple(Role)

    @extend_schema(operation_id="tables_list", parameters=PAGING, responses=TablePage)
    def get(self, request: Request) -> Response:
        """List the tables. A device sees only its own."""
        tables = Table.objects.all()
        if self.caller.holds(Role.DEVICE):
            tables = tables.filter(devices__account=self.caller)
        return self.page(tables, "id", lambda table: TableLine(table.name, table.in_use))


class OneTable(FloorCall):
    roles = tuple(Role)

    @extend_schema(responses=TableDetail)
    def get(self, request: Request, name: str) -> Response:
        """Get a table's rules, and the round that it has in play."""
        table = self.table(name)
        state = state_of(table)
        posted, logged = state.posted_at(), state.in_play
        detail = TableDetail(
            table.name,
            table.in_use,
            open=bool(state.table.day),
            in_play=InPlay(logged.started.id, logged.version) if logged else None,
            rules_name=posted.name,
            rules_version=posted.version,
            rules=posted.rules,
        )
        return answer(detail)

from rest_framework.views import APIView

from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role


class Call(APIView):
    roles: tuple[Role, ...] = ()

    @property
    def caller(self) -> User:
        return require(self.request.user, *self.roles)

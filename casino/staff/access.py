"""Who may do what: the same role check for services, pages, the API and the admin."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from casino.staff.models import User
from casino.staff.roles import Role

if TYPE_CHECKING:
    from rest_framework.views import APIView


class StaffRequest(HttpRequest):
    """For annotations: a request that has passed `role_required`."""

    user: User


type View[**P] = Callable[Concatenate[StaffRequest, P], HttpResponseBase]


def holds(user: User | AnonymousUser, *roles: Role) -> bool:
    return isinstance(user, User) and user.holds(*roles)


def require(user: User | AnonymousUser, *roles: Role) -> User:
    if isinstance(user, User) and user.holds(*roles):
        return user
    if isinstance(user, User) and not user.roles:
        raise PermissionDenied("Your account has no role yet. Ask an administrator for one.")
    raise PermissionDenied(f"This needs the role of {' or '.join(r.label.lower() for r in roles)}.")


def role_required[**P](*roles: Role) -> Callable[[View[P]], View[P]]:
    def decorate(view: View[P]) -> View[P]:
        @wraps(view)
        def guarded(
            request: StaffRequest, /, *args: P.args, **kwargs: P.kwargs
        ) -> HttpResponseBase:
            require(request.user, *roles)
            return view(request, *args, **kwargs)

        return guarded

    return decorate


class HasRole(BasePermission):
    """The default for the API. A view that lists no `roles` admits nobody."""

    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.user.is_authenticated and bool(
            require(request.user, *getattr(view, "roles", ()))
        )


class RoleAdmin:
    """Admin permissions by role. Nothing is deleted unless a subclass says so."""

    editors: tuple[Role, ...] = ()
    viewers: tuple[Role, ...] = ()

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return holds(request.user, *self.editors, *self.viewers)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return holds(request.user, *self.editors)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return holds(request.user, *self.editors)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

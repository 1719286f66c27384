"""API tokens. Only a hash is stored, so a copy of the database signs nobody in."""

import secrets
from hashlib import sha256

from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from casino.staff.models import Token, User


def issue_token(user: User) -> str:
    token = f"pitbook_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=_digest(token))
    return token


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = User.objects.filter(tokens__digest=_digest(key), is_active=True).first()
        if user is None:
            raise AuthenticationFailed("That token is unknown, or has been revoked.")
        return user, None


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()

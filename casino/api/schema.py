"""Teach drf-spectacular this API's bodies, tokens and errors."""

from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent


class Error(msgspec.Struct):
    """What every refusal looks like. A refused call has stored nothing."""

    code: str
    detail: str


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            error = self.resolve_serializer(Error, "response").ref  # type: ignore[arg-type]
            operation["responses"]["4XX"] = {
                "description": "Refused",
                "content": {"application/json": {"schema": error}},
            }
        return operation


class Structs(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = "msgspec.Struct"
    match_subclasses = True

    def get_name(self, auto_schema: AutoSchema, direction: str) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: AutoSchema, direction: str) -> Any:
        return ComponentIdentity(self.target.__name__)  # type: ignore[no-untyped-call]

    def map_serializer(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        _, parts = msgspec.json.schema_components(
            [self.target], ref_template="#/components/schemas/{name}"
        )
        # JSON Schema spells the ends of a string as JavaScript does.
        spelled = msgspec.json.encode(parts).replace(rb"\\A", b"^").replace(rb"\\Z", b"$")
        parts = msgspec.json.decode(spelled)
        own: dict[str, Any] = parts.pop(self.target.__name__)
        for name, schema in parts.items():
            identity = ComponentIdentity(name)  # type: ignore[no-untyped-call]
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, identity)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
        return own


class Bearer(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "casino.staff.tokens.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}

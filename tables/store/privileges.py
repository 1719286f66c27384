"""A PostgreSQL role for the application, which can only read and add to the log."""

from typing import Any

import environ
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connections, transaction

from tables.store.guards import guarded_tables


def grant_privileges(using: str = DEFAULT_DB_ALIAS, **signal: Any) -> None:
    """Runs after every migrate. Since the role owns no table, it can't lift the triggers either."""
    connection = connections[using]
    if not settings.APP_DATABASE_URL or connection.vendor != "postgresql":
        return
    from psycopg.sql import SQL, Identifier, Literal

    account = environ.Env.db_url_config(settings.APP_DATABASE_URL)
    if account["USER"] == connection.settings_dict["USER"] or not account["PASSWORD"]:
        raise ImproperlyConfigured("PITBOOK_APP_DATABASE_URL needs a role and password of its own.")
    ours = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    changeable = ours.intersection(connection.introspection.table_names()) - set(guarded_tables())
    with transaction.atomic(using), connection.cursor() as cursor:
        cursor.execute("SELECT current_schema(), to_regrole(quote_ident(%s))", [account["USER"]])
        schema, exists = cursor.fetchone()
        statements = f"""
            {"ALTER" if exists else "CREATE"} ROLE {{role}} LOGIN PASSWORD {{password}};
            REVOKE ALL ON ALL TABLES IN SCHEMA {{schema}} FROM {{role}};
            GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA {{schema}} TO {{role}};
            GRANT UPDATE, DELETE ON {{changeable}} TO {{role}};
            GRANT USAGE ON ALL SEQUENCES IN SCHEMA {{schema}} TO {{role}};
        """
        cursor.execute(
            SQL(statements).format(
                role=Identifier(account["USER"]),
                password=Literal(account["PASSWORD"]),
                schema=Identifier(schema),
                changeable=SQL(", ").join(map(Identifier, sorted(changeable))),
            )
        )

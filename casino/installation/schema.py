"""The base for commands that use the database."""

from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor

AS_OWNER = (
    "Run migrate and restore as the database's owner, with PITBOOK_APP_DATABASE_URL set. "
    "Under the application's role, serve needs --site-only."
)


class DatabaseCommand(BaseCommand):
    """Sets up an empty database, and reports a database that it can't use in one line."""

    requires_system_checks = ()
    needs_data = False  # where a mistyped setting would otherwise give an empty success

    def upgrades_schema(self, options: dict[str, Any]) -> bool:
        return False

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self._check_schema(upgrade=self.upgrades_schema(options))
            return super().execute(*args, **options)
        except ProgrammingError as error:
            if "permission denied" not in str(error):
                raise
            raise CommandError(f"{str(error).splitlines()[0]}. {AS_OWNER}", returncode=2) from None
        except OperationalError as error:
            raise CommandError(f"The database can't be used: {error}", returncode=2) from None

    def _check_schema(self, *, upgrade: bool) -> None:
        executor = MigrationExecutor(connection)
        if self.needs_data and not executor.loader.applied_migrations:
            name = connection.settings_dict["NAME"]
            message = f"The database {name} is empty. Check PITBOOK_DATA_DIR and DATABASE_URL."
            raise CommandError(message, returncode=2)
        if upgrade or not executor.loader.applied_migrations:
            call_command("migrate", verbosity=0, interactive=False)
        elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
            message = "The database is from an earlier release. Run `migrate` or `serve` first."
            raise CommandError(message, returncode=2)

from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from casino import server
from casino.installation.demo import SIGN_INS, demo_password
from casino.installation.purpose import WrongDatabase, claim_database
from casino.installation.schema import DatabaseCommand
from casino.staff.models import User


class Command(DatabaseCommand):
    help = "Migrate the database, then run the site, the worker and the schedule."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="fill and serve a demo casino")
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--site-only",
            action="store_true",
            help="no migration, workers or schedule (needs REDIS_URL)",
        )

    def upgrades_schema(self, options: dict[str, Any]) -> bool:
        return not options["site_only"]  # whose role may not own the tables

    def handle(
        self, *args: Any, demo: bool, host: str, port: int, site_only: bool, **options: Any
    ) -> None:
        if site_only and not settings.REDIS_URL:
            raise CommandError("--site-only needs REDIS_URL, or no worker could score answers.")
        try:
            port = server.claim_port(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Can't use port {port}: {error}. Try another --port.") from None
        try:
            claim_database(demo=demo)
        except WrongDatabase as error:
            raise CommandError(error) from None

        lines = [f"Pitbook is at http://{host}:{port}/", ""]
        if demo:
            password = demo_password()
            lines.append(f"  {'Role':<15}{'Username':<12}Password")
            lines += [f"  {role.label:<15}{name:<12}{password}" for name, role in SIGN_INS.items()]
            lines.append("")
        elif not User.objects.exists():
            lines += ["Nobody can sign in yet: run `createsuperuser` for an administrator.", ""]
        lines.append(f"The data folder is {settings.DATA_DIR}. Press Ctrl-C to stop.")

        def announce() -> None:
            self.stdout.write("\n".join(lines))
            self.stdout.flush()

        server.serve(host, port, with_worker=not site_only, on_ready=announce)

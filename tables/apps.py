from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "The floor"

    def ready(self) -> None:
        from tables.store.calendar import casino_calendar
        from tables.store.guards import install_guards
        from tables.store.privileges import grant_privileges

        casino_calendar()  # refuse bad settings now, and not at the first round
        post_migrate.connect(install_guards, sender=self)
        post_migrate.connect(grant_privileges, sender=self)

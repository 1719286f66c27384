from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "The floor"

    def ready(self) -> None:
        from tables.store.guards import install_guards

        post_migrate.connect(install_guards, sender=self)

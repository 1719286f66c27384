from django.db import models


class AppendOnly(models.Model):
    """The database itself refuses to change or delete these rows: see `tables.store.guards`."""

    class Meta:
        abstract = True

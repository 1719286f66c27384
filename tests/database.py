"""Things that only a database's owner can do."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from tables.store.guards import guarded_tables
from tables.store.projecting.projection import READ_MODELS


def read_models():
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in READ_MODELS}


def lift_guards():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            cursor.execute("DROP FUNCTION IF EXISTS refuse_change CASCADE")
            return
        for table in guarded_tables():
            for action in ("update", "delete", "insert"):
                cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{action}")


def race(*writers):
    """Run functions at the same moment, each on its own connection, and return their results."""
    start = Barrier(len(writers))

    def run(writer):
        try:
            connection.ensure_connection()
            start.wait()
            return writer()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(writers)) as pool:
        return list(pool.map(run, writers))


def url_of_test_database():
    found = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{found['NAME']}"
    return "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**found)

"""Insert rows without building a model instance for each, which is most of `bulk_create`'s time."""

from collections.abc import Sequence

from django.db import connection, models


def insert_rows(model: type[models.Model], rows: Sequence[dict[str, object]]) -> None:
    """Each row has the same columns in the same order, with values that the driver accepts."""
    if not rows:
        return
    target = f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, rows[0]))})"
    values = [tuple(row.values()) for row in rows]
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            blanks = ", ".join(["%s"] * len(rows[0]))
            cursor.executemany(f"INSERT INTO {target} VALUES ({blanks})", values)  # type: ignore[arg-type]

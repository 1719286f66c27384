from collections.abc import Iterable
from itertools import chain

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from casino.staff import activity
from casino.staff.access import StaffRequest
from tables.history.spreadsheets import csv_rows


def csv_download(
    request: StaffRequest, name: str, batches: Iterable[Iterable[Iterable[object]]]
) -> StreamingHttpResponse:
    activity.record(request.user, f"Downloaded {request.get_full_path():.500}")
    return StreamingHttpResponse(
        # The byte-order mark tells Excel that the text is UTF-8.
        chain(["\N{BYTE ORDER MARK}"], map(csv_rows, batches)),
        content_type="text/csv; charset=utf-8",
        headers=attached(name),
    )


def attached(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(True, name)}

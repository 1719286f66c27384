"""Importing a 100-table day, and the pages over it"""

from benchmarks.common import add_table, browser_of, cost_of, round_file, time_pages
from casino.staff.models import User
from tables.models import Round
from tests import processes

ROUNDS = 170_000


def run():
    for rounds, tables in ((100, 1), (ROUNDS, 100)):
        path = round_file(rounds, seats=3, tables=tables)
        audit = cost_of([*processes.MANAGE, "audit", path])
        stored = cost_of(
            [*processes.MANAGE, "import_rounds", path], **processes.sharing_the_test_database()
        )
        ratio = f"{stored.seconds / audit.seconds:.1f} x its audit"
        what = f"import_rounds, {rounds:>7,} rounds"
        print(f"{what}{stored.seconds:>7.1f} s {stored.megabytes:>4.0f} MB  {ratio}")
    rebuilt = cost_of(
        [*processes.MANAGE, "rebuild_read_models"], **processes.sharing_the_test_database()
    )
    print(f"rebuild_read_models{rebuilt.seconds:>17.1f} s {rebuilt.megabytes:>4.0f} MB", flush=True)

    table = add_table()
    oldest = Round.objects.order_by("at")[60]
    user = User.objects.get(username="pitboss")
    with (
        processes.site(**processes.sharing_the_test_database()) as site,
        browser_of(user, site) as client,
    ):
        pages = {
            "rounds": "/rounds/",
            "rounds with findings": "/rounds/?finding=any",
            "rounds, last page": f"/rounds/?older_than={oldest.stream_id}-{oldest.position}",
            "rounds of one import, by id": f"/rounds/?source={oldest.stream_id}&name=1102-900",
            "replay": oldest.get_absolute_url(),
            "rule editor": f"/admin/tables/houserules/{table.house_rules_id}/change/",
            "versions compared": f"/rules/{table.house_rules.current().pk}/compare/",
        }
        time_pages(client, pages)

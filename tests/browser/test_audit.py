import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tables.models import Round
from tables.services.rounds import record_rounds
from tests.notation import NATURAL, recorded
from tests.processes import DATA

MISPAID = "bet3:2500,P7 c3:As D:9h c3:Kd D:7c paid3:2500"


def test_a_mispay_is_found_replayed_confirmed_and_drilled(
    visit, check_page, add_table, staff, dealer, pit_boss
):
    then = timezone.localtime() - timedelta(hours=3)
    rounds = [
        recorded(
            f"R{n}",
            MISPAID if n == 0 else f"{NATURAL} paid1:1500",
            at=then + timedelta(minutes=10 * n),
            dealer=dealer.log_id,
        )
        for n in range(-5, 6)
    ]
    for name in ("BJ-11", "BJ-12"):
        record_rounds(add_table(name), "system:test", rounds)

    page = visit(staff("auditor"))
    page.get_by_label("Table", exact=True).fill("12")
    page.get_by_label("About").fill(f"{then + timedelta(minutes=2):%H:%M}")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("tbody a")).to_have_text(["R1", "R0", "R-1"])
    assert "table=12" in page.url
    check_page(page)

    page.get_by_role("link", name="R0").click()
    expect(page.locator("#settlement .sum")).to_have_text(
        re.compile(r"\$12.50 short.*\$37.50.*\$25", re.DOTALL)
    )
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".stepper p")).to_contain_text("The dealer gets the 7 of clubs")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".stepper p")).to_contain_text(
        re.compile(r"pays seat 3 \$25.*Mispay", re.DOTALL)
    )
    page.get_by_text("Give a verdict").click()
    page.get_by_label("Reason").fill("Seen on camera 4")
    check_page(page)
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".finding")).to_contain_text("Confirmed by auditor")
    for path in (
        "findings/?status=confirmed",
        "reports/mispays/",
        "reports/exposure/",
        "seals/",
        "uploads/",
    ):
        page.goto(f"/{path}")
        check_page(page)

    drill = visit(dealer, "/practice/")
    check_page(drill)
    drill.get_by_role("button", name="Go over it").click()
    expect(drill.get_by_role("img", name="ace of spades")).to_be_visible()
    assert "P7" not in drill.content()
    drill.locator(".typed input").fill("25")
    drill.get_by_label("Pay", exact=True).check()
    drill.get_by_role("button", name="Answer").click()
    expect(drill.locator("#verdict")).to_contain_text("blackjack paid 1 to 1")

    boss = visit(pit_boss, "/retraining/")
    expect(boss.locator("tbody")).to_contain_text("2 in 22")
    check_page(boss)


@pytest.mark.parametrize("screen", ["desk"])
def test_a_full_table_prints_on_one_page(visit, check_page, table, staff):
    seats = range(1, 8)
    text = " ".join(
        [
            *(f"bet{n}:1000,P{n}" for n in seats),
            *(f"c{n}:{n + 1}" for n in seats),
            "D:A",
            *(f"c{n}:{n + 1}" for n in seats),
            *(f"insure{n}:500" for n in seats),
            "peek:no",
            *(f"split{n} c{n}:T stand{n} c{n}.2:Q stand{n}.2" for n in seats),
            "D:6",
            *(f"paid{n}:100" for n in seats),
        ]
    )
    record_rounds(table, "system:test", [recorded("R1", text)])
    page = visit(staff("auditor"), Round.objects.get().get_absolute_url())
    page.get_by_role("link", name="Dispute report").click()
    expect(page.locator(".story li")).to_have_count(73)
    check_page(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize("screen", ["desk"])
def test_workers_audit_a_large_sheet_store_it_and_verify_the_log(
    visit, check_page, staff, tmp_path
):
    header, *rows = (DATA / "run-down.csv").read_text().splitlines()
    (path := tmp_path / "night.csv").write_text(
        "\n".join([header, *(f"{n}-{row}" for n in range(10) for row in rows)])
    )
    page = visit(staff("auditor"), "/uploads/")
    page.get_by_label("File").set_input_files(path)
    page.get_by_label("Dealt under").select_option("vegas-strip")
    with page.expect_response(re.compile(r"/uploads/\d+/$")) as first:
        page.get_by_role("button", name="Audit it").click()
    assert "<progress" in first.value.text()
    expect(page.locator("#outcome")).to_contain_text("600 rounds audited", timeout=20_000)
    check_page(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="as CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("round,table,")

    page.get_by_role("button", name="Store it").click()
    page.get_by_role("link", name="Replay its rounds").click(timeout=20_000)
    assert Round.objects.count() == 600

    page.goto("/seals/")
    page.get_by_role("button", name="Verify now").click()
    expect(page.locator("#verification")).to_contain_text(
        "Intact through 601 records", timeout=20_000
    )
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the log").click()
    assert len(download.value.path().read_text().splitlines()) == 602

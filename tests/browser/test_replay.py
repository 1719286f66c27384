from io import StringIO

from django.core.management import call_command
from playwright.sync_api import expect

from tests.processes import DATA


def test_an_imported_round_is_found_and_stepped_through(visit, check_page, staff):
    call_command("import_rounds", DATA / "outside.jsonl.gz", stdout=StringIO())
    check_page(visit(None))
    page = visit(staff("auditor"))
    page.get_by_label("Finding").select_option("any")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("tbody tr")).to_have_count(3)
    check_page(page)

    page.get_by_role("link", name="dispute-1").click()
    expect(page.locator("#settlement")).to_contain_text("16 loses $50 to the dealer's 17.")
    expect(page.get_by_role("img", name="2 green $25")).to_be_visible()
    check_page(page)

    cards = page.locator(".card:not(.back)")
    page.get_by_role("link", name="First").click()
    expect(cards).to_have_count(0)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(cards).to_have_text(["10", "6", "3"])
    page.get_by_role("link", name="Go to step 9").click()
    expect(page.locator(".stepper")).to_contain_text("Dealer overdrew")

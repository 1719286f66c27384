from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.answering import answer, shown_question
from tests.training.drills.test_skills import EVERYTHING
from tests.training.helpers import assign_test, values
from training.drills.skills import SKILLS
from training.models import Answer, Drill, Question


def test_from_a_rule_change_through_a_drill_to_its_score(visit, screen, table, pit_boss, trainee):
    admin = visit(pit_boss)
    admin.get_by_role("navigation", name="Main").get_by_text("House rules").click()
    admin.get_by_role("link", name="Rules for BJ-01").click()
    admin.get_by_role("textbox", name="Blackjack pays").fill("6:5")
    expect(admin.locator("#consequences")).to_contain_text("0.40%1.76%")
    admin.get_by_role("button", name="Publish").click()
    expect(admin.get_by_text("takes effect from the next round at BJ-01")).to_be_visible()

    page = visit(trainee)
    page.get_by_role("button", name="Blackjacks").click()
    expect(page.locator(".printed")).to_contain_text("Blackjack pays 6 to 5")
    page.evaluate("window.sameDocument = true")
    for wins, stake, verdict in ((6, 5, "Correct"), (3, 2, "Incorrect: wrong odds")):
        question = shown_question(page)
        bet = question.exercise.sheet.events[0].cents
        answer(page, screen, question, [bet * wins // stake])
        expect(page.locator("#verdict")).to_contain_text(verdict)
        page.get_by_role("button", name="Next question").click()
    assert page.evaluate("window.sameDocument")


def test_each_skill_right_and_wrong(visit, screen, check_page, add_table, trainee):
    add_table("BJ-01", EVERYTHING)
    page = visit(trainee)
    for skill in SKILLS:
        page.goto("/practice/")
        page.locator(f"button[value={skill}]").click()
        for right, verdict in ((True, "Correct"), (False, "Incorrect: ")):
            question = shown_question(page)
            assert question.skill == skill
            if right:
                check_page(page)
                expect(page.locator(".send")).to_be_in_viewport()
            answer(page, screen, question, values(question, right=right))
            expect(page.locator("#verdict")).to_contain_text(verdict)
            if right:
                page.keyboard.press("Enter") if screen == "desk" else page.locator("#next").tap()
        check_page(page)


def test_a_slip_of_the_thumb_is_not_an_answer_and_a_reload_changes_nothing(visit, table, trainee):
    page = visit(trainee)
    page.get_by_role("button", name="Blackjacks").click()
    question, amount = shown_question(page), page.get_by_role("textbox")
    for button in ("Add $25 green", "Add $2.50 pink", "Add $5 red", "Undo"):
        page.get_by_role("button", name=button).click()
    expect(amount).to_have_value("27.50")
    page.get_by_role("button", name="Answer").click()
    expect(page.get_by_role("alert")).to_have_text("Choose take, pay or push.")

    amount.fill("3..5")
    page.get_by_role("radio", name="Pay").click()
    page.get_by_role("button", name="Answer").click()
    expect(page.get_by_role("alert")).to_contain_text("isn't an amount")
    page.reload()
    assert shown_question(page) == question == Question.objects.get()
    assert not Answer.objects.exists()


def test_a_table_test_to_its_record(visit, screen, check_page, table, instructor, trainee):
    assign_test(instructor, trainee, table)
    page = visit(trainee)
    page.get_by_role("button", name="Start").click()
    for right in (True, False, True, True):
        question = shown_question(page)
        expect(page.get_by_role("timer")).to_contain_text(":")
        answer(page, screen, question, values(question, right=right))
        expect(page.locator("#verdict")).to_have_count(0)
    expect(page.locator("#outcome")).to_contain_text("Passed, 75%")
    page.get_by_role("link", name="See the record").click()
    expect(page.get_by_role("article")).to_contain_text("under Rules for BJ-01, version 1")
    check_page(page)

    version = table.house_rules.current().pk
    for path in (
        "/practice/",
        "/progress/",
        f"/rules/{version}/sign/",
        f"/rules/{version}/payouts/",
    ):
        check_page(visit(trainee, path))
    page = visit(instructor)
    page.get_by_role("link", name="Evening").click()
    expect(page.get_by_text("1 of 1 passed")).to_be_visible()
    check_page(page)


def test_when_time_runs_out_the_page_moves_on_to_the_result(visit, table, instructor, trainee):
    assign_test(instructor, trainee, table)
    page = visit(trainee)
    page.get_by_role("button", name="Start").click()
    shown_question(page)
    Drill.objects.update(deadline=timezone.now() + timedelta(seconds=1))
    page.reload()
    expect(page.locator("#outcome")).to_contain_text("Time ran out", timeout=20_000)

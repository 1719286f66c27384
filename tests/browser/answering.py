"""Answer the question on the page: by keyboard alone at a desk, and by thumb on a phone."""

from playwright.sync_api import expect

from tables.engine.chips import stacks
from training.models import Question


def shown_question(page):
    expect(page.locator("#answer .ask:visible")).to_have_count(1)
    return Question.objects.get(pk=page.url.split("/")[-2])


def answer(page, screen, question, given):
    sheet = question.exercise.sheet
    for ask, value in zip(sheet.asks, given, strict=True):
        (_type if screen == "desk" else _tap)(page, sheet, ask, value)
    expect(page.locator(f"#answer[action='{question.get_absolute_url()}']")).to_have_count(0)


def _call(ask, value):
    if ask.kind == "payout":
        return "Pay" if value > 0 else "Take" if value < 0 else "Push"
    return value if ask.kind == "choice" else None


def _type(page, sheet, ask, value):
    if ask.kind != "choice":
        page.keyboard.type(str(value if ask.kind == "count" else f"{abs(value) / 100:.2f}"))
    if call := _call(ask, value):
        page.keyboard.press("u" if call.startswith("Push") else call[0].lower())
    page.keyboard.press("Enter")


def _tap(page, sheet, ask, value):
    if ask.kind == "count" or (ask.kind == "amount" and not value):
        page.locator(".ask:visible input").fill(str(value))
    elif ask.kind != "choice":
        for stack in stacks(abs(value), sheet.chips):
            for _ in range(stack.height):
                page.locator(f".tray [data-cents='{stack.chip.cents}']").tap()
    if call := _call(ask, value):
        page.get_by_role("radio", name=call, exact=True).tap()
    page.locator(".send").tap()

import csv
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from tables.engine.rules import Rules
from tables.services.house_rules import publish_rules
from tests.training.helpers import assign, assign_test, play, values
from training.models import Assignment, Drill, Mastery, SchoolClass, TestResult
from training.services.answers import submit_answer
from training.services.certification import certifications
from training.services.drills import NotNow, next_question, start_assignment, start_drill
from training.services.reports import class_assignments
from training.services.school import work_set_for
from training.services.scoring import score_answer, sweep


@pytest.fixture
def test(instructor, trainee, table):
    return start_assignment(trainee, assign_test(instructor, trainee, table))


def test_a_table_test_gives_nothing_away_until_it_ends(test, trainee, instructor, signed_in, api):
    question, *_ = play(test, False, True, True)
    pages = signed_in(trainee)
    assert "Verdicts come when the test ends" in pages.get(question.get_absolute_url()).text
    assert pages.get(f"{question.get_absolute_url()}scored/").status_code == 202
    assert not pages.get(test.get_absolute_url()).context["answers"]
    progress = pages.get("/progress/").context
    assert not any(progress[part] for part in ("skills", "mistakes", "answers"))
    assert pages.get("/practice/").context["missed"] == 0
    score_url = f"/api/questions/{question.pk}/score/"
    assert [api(user).get(score_url).status_code for user in (trainee, instructor)] == [202, 202]

    play(test, True)
    assert api(trainee).get(score_url).json()["correct"] is False
    assert sum(Mastery.objects.values_list("answered", flat=True)) == 4


@pytest.mark.parametrize(("right", "passed"), [(3, True), (2, False)])
def test_the_pass_mark_decides_who_has_a_record(test, trainee, signed_in, right, passed):
    questions = play(test, *[True] * right, *[False] * (4 - right))
    assert len({question.skill for question in questions}) == 4
    assert test.result.passed is passed
    record = signed_in(trainee).get(test.result.get_absolute_url())
    assert record.status_code == (200 if passed else 404)


def test_a_record_is_not_for_other_trainees(test, staff, signed_in):
    play(test, *[True] * 4)
    other = signed_in(staff("other", "trainee"))
    assert other.get(test.result.get_absolute_url()).status_code == 404


def test_an_abandoned_test_is_closed_by_the_sweep_once_its_answers_are_scored(test):
    play(test, True)
    unscored = next_question(test)
    submit_answer(unscored, values(unscored))
    Drill.objects.update(deadline=timezone.now() - timedelta(seconds=3))
    sweep()
    assert not TestResult.objects.exists()

    Drill.objects.update(deadline=timezone.now() + timedelta(minutes=1))
    score_answer(unscored.pk)
    Drill.objects.update(deadline=timezone.now() - timedelta(seconds=3))
    sweep()
    assert str(TestResult.objects.get()) == "Not passed, 50%"


def test_a_running_test_cannot_be_restarted_and_keeps_its_rules(test, trainee, table, pit_boss):
    first = next_question(test)
    publish_rules(pit_boss, table.house_rules, Rules(blackjack_pays="6:5"), "")
    assert start_assignment(trainee, test.assignment) == test
    assert next_question(test, skip=True) == first
    assert {question.version.number for question in play(test, *[False] * 4)} == {1}
    with pytest.raises(NotNow):
        next_question(test)
    assert start_assignment(trainee, test.assignment).version.number == 2


def test_work_is_only_for_those_it_is_set_for(test, staff):
    with pytest.raises(PermissionDenied):
        start_assignment(staff("other", "trainee"), test.assignment)


def test_assigned_practice_is_followed_to_its_due_date(instructor, trainee, table):
    yesterday = timezone.localdate() - timedelta(days=1)
    work = assign(instructor, trainee, table, skill="doubles", questions=2, due=yesterday)
    statuses = []
    for right in (True, False):
        play(start_assignment(trainee, work), right)
        [effort] = work_set_for(trainee)
        statuses.append((effort.status, effort.is_late, class_assignments(work.school_class)[0][1]))
    assert statuses == [("1 of 2 answered", True, 0), ("Done, 1 of 2 right", True, 1)]


def test_an_instructor_makes_a_class_sets_work_and_withdraws_it(
    signed_in, instructor, trainee, table
):
    client = signed_in(instructor)
    url = client.post("/classes/new/", {"name": "Evening", "members": trainee.pk}).url
    terms = {"table": table.pk, "questions": 5, "due": timezone.localdate()}
    assert "come up" in client.post(f"{url}set/practice/", terms | {"skill": "surrender"}).text
    assert "has passed" in client.post(f"{url}set/practice/", terms | {"due": "2020-01-01"}).text
    page = client.post(f"{url}set/test/", terms | {"minutes": 9, "pass_mark": 80}, follow=True)
    assert "5 questions in 9 minutes, 80% to pass" in page.text
    assert len(work_set_for(trainee)) == 1
    client.post(f"{Assignment.objects.get().get_absolute_url()}withdraw/")
    assert work_set_for(trainee) == []


def test_the_heat_map_and_the_export(signed_in, instructor, trainee, table, test):
    trainee.full_name = "=HYPERLINK(1)"
    trainee.save()
    play(start_drill(trainee, table, Drill.Mode.SKILL, "doubles"), True, False)
    play(test, True)
    client, url = signed_in(instructor), SchoolClass.objects.get().get_absolute_url()
    assert '<td class="failing" title="2 answers">50%' in client.get(url).text

    export = client.get(f"{url}answers.csv").getvalue().decode("utf-8-sig")
    rows = [(r["name"], r["skill"], r["correct"]) for r in csv.DictReader(export.splitlines())]
    assert rows == [("'=HYPERLINK(1)", "doubles", "1"), ("'=HYPERLINK(1)", "doubles", "0")]


def test_a_pass_lapses_when_dealing_or_paying_changes(
    signed_in, staff, instructor, pit_boss, table
):
    dealer, newcomer = staff("dealer"), staff("newcomer", "dealer")
    play(start_assignment(dealer, assign_test(instructor, dealer, table)), *[True] * 4)

    publish_rules(pit_boss, table.house_rules, Rules(min_bet=2500), "")
    assert certifications()[0].lacking == [newcomer]

    publish_rules(pit_boss, table.house_rules, Rules(blackjack_pays="6:5"), "")
    [game] = certifications()
    assert "Rules have changed" in signed_in(dealer).get("/progress/").text
    assert (game.passed, game.lapsed, game.untested) == ([], [dealer], [newcomer])

    client, url = signed_in(pit_boss), f"/certification/{table.house_rules_id}/set/test/"
    form = client.get(url).context["form"]
    client.post(url, {field.name: field.value() for field in form})
    [effort] = work_set_for(newcomer)
    play(start_assignment(newcomer, effort.assignment), *[True] * 20)
    assert certifications()[0].lacking == [dealer]


def test_nobody_passes_a_test_that_they_set(staff, table):
    both = staff("both", "instructor", "dealer")
    with pytest.raises(NotNow, match="a test that you set"):
        start_assignment(both, assign_test(both, both, table))


def test_a_pit_boss_assigns_only_at_the_games_own_tables(signed_in, pit_boss, table, add_table):
    add_table("BJ-05", Rules(hole_card="none"))
    form = (
        signed_in(pit_boss).get(f"/certification/{table.house_rules_id}/set/test/").context["form"]
    )
    assert list(form.fields["table"].queryset) == [table]


def test_a_test_is_closed_book(test, trainee, signed_in):
    assert "The rules at" not in signed_in(trainee).get(next_question(test).get_absolute_url()).text

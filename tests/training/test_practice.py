import time
from datetime import timedelta
from functools import partial
from threading import Event

import pytest
from django.db import transaction
from django.utils import timezone

from tables.engine.rules import Rules
from tables.services.house_rules import publish_rules
from tests.database import race
from tests.training.helpers import play, values
from training.models import Answer, DailyTally, Drill, Mastery, Score
from training.services.answers import submit_answer
from training.services.drills import NotNow, lock_trainee, next_question, start_drill
from training.services.scoring import score_answer

Mode = Drill.Mode


@pytest.fixture
def drill(trainee, table):
    return start_drill(trainee, table, Mode.SKILL, "naturals")


def test_progress_follows_from_scores(drill):
    questions = play(drill, True, True, True, False)
    assert [question.level for question in questions] == [1, 1, 1, 2]
    mastery, tally = Mastery.objects.get(), DailyTally.objects.get()
    assert (mastery.answered, mastery.accuracy) == (4, 0.75)
    assert (tally.answered, tally.correct, drill.answered, drill.correct) == (4, 3, 4, 3)


def test_a_missed_question_comes_back_until_it_is_right(drill, trainee, table):
    missed, _, _, again = play(drill, False, True, True, False)
    assert (again.repeats, again.exercise) == (missed, missed.exercise)

    mistakes = start_drill(trainee, table, Mode.MISTAKES)
    assert next_question(mistakes, skip=True) == next_question(mistakes, skip=True)
    assert play(mistakes, True)[0].exercise == missed.exercise
    with pytest.raises(NotNow, match="no mistakes left"):
        next_question(mistakes)


def test_practice_takes_up_new_rules_and_leaves_old_mistakes_behind(drill, table, pit_boss):
    play(drill, False)
    publish_rules(pit_boss, table.house_rules, Rules(blackjack_pays="6:5"), "")
    assert {question.version.number for question in play(drill, True, True, True)} == {2}


def test_a_skill_that_the_table_has_no_use_for_is_refused(trainee, table):
    with pytest.raises(NotNow, match="doesn't come up"):
        start_drill(trainee, table, Mode.SKILL, "surrender")


def test_a_sprint_ends_on_the_servers_clock(trainee, table):
    sprint = start_drill(trainee, table, Mode.SPRINT)
    question = next_question(sprint)
    sprint.deadline -= timedelta(minutes=2)
    with pytest.raises(NotNow, match="Time ran out"):
        submit_answer(question, values(question))
    assert not Answer.objects.exists()


def test_an_answer_is_timed_as_it_arrives_and_not_when_the_database_is_free(committed, drill):
    question, locked = next_question(drill), Event()
    drill.deadline = timezone.now() + timedelta(seconds=1)

    @transaction.atomic
    def hold_up():
        lock_trainee(drill.trainee_id)
        locked.set()
        time.sleep(1.2)

    race(hold_up, lambda: locked.wait() and submit_answer(question, [1]))
    assert Answer.objects.get().answered_at < drill.deadline < timezone.now()


def test_racing_answers_and_racing_workers_each_count_once(committed, drill):
    question = next_question(drill)

    def answer(cents):
        try:
            submit_answer(type(question).objects.get(), [cents])
        except NotNow:
            return None
        return cents

    accepted = [cents for cents in race(*(partial(answer, n) for n in (1, 2, 3))) if cents]
    assert accepted == Answer.objects.get().given
    race(*[partial(score_answer, question.pk)] * 3)
    assert (Score.objects.count(), Mastery.objects.get().answered) == (1, 1)


class TestThePage:
    @pytest.fixture(autouse=True)
    def _ask(self, signed_in, trainee, drill):
        self.client, self.question = signed_in(trainee), next_question(drill)
        self.url = self.question.get_absolute_url()

    @pytest.mark.parametrize(
        ("action", "typed", "net"),
        [
            ("pay", "$37.50", 3750),
            ("pay", "37.5", 3750),
            ("take", "37,50", -3750),
            ("push", "", 0),
            ("push", "0", 0),
        ],
    )
    def test_reads_amounts_as_typed(self, action, typed, net):
        self.client.post(self.url, {"choice0": action, "value0": typed})
        assert Answer.objects.get().given == [net]

    @pytest.mark.parametrize(
        ("action", "typed", "advice"),
        [
            ("pay", "lots", "t an amount"),
            ("pay", "1.250", "could mean two amounts"),
            ("take", "-10", "no minus sign"),
            ("pay", "", "How much do you pay"),
            ("push", "10", "A push moves no chips"),
            ("", "10", "Choose take, pay or push"),
        ],
    )
    def test_asks_again_for_what_is_no_answer(self, action, typed, advice):
        assert advice in self.client.post(self.url, {"choice0": action, "value0": typed}).text
        assert not Answer.objects.exists()

    def test_neither_skips_nor_gives_a_second_try(self, drill):
        assert self.client.post(f"/practice/drills/{drill.pk}/next/").url == self.url
        self.client.post(self.url, {"choice0": "pay", "value0": "1"})
        again = self.client.post(self.url, {"choice0": "pay", "value0": "2"}, follow=True)
        assert "only the first answer counts" in again.text
        assert Answer.objects.get().given == [100]

    def test_holds_no_key_until_the_score(self):
        working = "pays 3 to 2 on"
        assert working not in self.client.get(self.url).text
        self.client.post(self.url, {"choice0": "pay", "value0": "1"})
        waiting = self.client.get(self.url).text
        assert working not in waiting
        assert "Next question" in waiting
        score_answer(self.question.pk)
        verdict = self.client.get(self.url).text
        assert working in verdict
        assert "That would have cost the player" in verdict

    def test_is_for_its_owner_and_instructors_only(self, signed_in, staff, instructor, drill):
        other = signed_in(staff("other", "trainee"))
        for url in (self.url, f"{self.url}scored/", drill.get_absolute_url()):
            assert other.get(url).status_code == 404
        assert signed_in(instructor).post(self.url, {"choice0": "push"}).status_code == 200
        assert not Answer.objects.exists()


def test_progress_charts_each_day(signed_in, trainee, drill):
    play(drill, True, False)
    yesterday = timezone.localdate() - timedelta(days=1)
    DailyTally.objects.create(
        trainee=trainee, day=yesterday, skill="naturals", answered=4, correct=1, millis=80_000
    )
    [(_, _, _, (accuracy, pace))] = signed_in(trainee).get("/progress/").context["skills"]
    assert accuracy.summary.startswith("25% on ")
    assert "then 50% on " in accuracy.summary
    assert pace.summary.startswith("20 s on ")

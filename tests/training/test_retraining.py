import json
from io import StringIO

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command

from tables.engine.rules import Rules
from tables.models import Alias, RoundFinding
from tables.services.house_rules import publish_rules
from tables.services.reviews import review
from tables.services.rounds import WholeRound, post_round
from tests.notation import NATURAL, events
from tests.processes import DATA
from training.drills.grading import grade
from training.services.answers import submit_answer
from training.services.drills import next_question
from training.services.retraining import mispays_to_drill, retrainings, start_floor_drill

MISPAID = NATURAL.replace("1000", "1000,card-4471") + " paid1:1000"


def test_a_confirmed_mispay_becomes_its_dealers_drill(open_table, dealer, pit_boss, staff):
    table = open_table()
    for name, text in (("R1", MISPAID), ("R2", f"{NATURAL} paid1:1500")):
        post_round(table, dealer, WholeRound(name, events(text)))
    mispay = RoundFinding.objects.get()
    assert mispays_to_drill(dealer) == []
    review(pit_boss, mispay, "confirmed", "Seen on video")
    publish_rules(pit_boss, table.house_rules, Rules(blackjack_pays="6:5"), "")
    assert mispays_to_drill(dealer) == [mispay]
    with pytest.raises(PermissionDenied):
        start_floor_drill(staff("other", "dealer"), mispay.pk)

    drill = start_floor_drill(dealer, mispay.pk)
    first = next_question(drill)
    assert first.exercise.sheet.events == events(NATURAL)
    assert "4471" not in json.dumps(first.sheet)
    assert grade(first.rules, first.exercise, [1000])[0].right == 1500  # under the rules of its day
    while not drill.is_over:
        question = next_question(drill)
        assert question.skill == "naturals"
        submit_answer(question, [solution.value for solution in question.exercise.key])
        drill.refresh_from_db()
    assert question.rules.blackjack_pays == "6:5"
    assert mispays_to_drill(dealer) == []

    post_round(table, dealer, WholeRound("R3", events(f"{NATURAL} paid1:1200")))
    [retraining] = retrainings()
    assert retraining.rates() == ((1, 2), (0, 1))


def test_every_imported_mispay_makes_a_question_that_names_the_same_mistake(
    table, dealer, pit_boss
):
    call_command("import_rounds", DATA / "faulty.jsonl.gz", stdout=StringIO())
    alias = Alias.objects.create(kind="staff", label="D0", member_of_staff=dealer)
    mispays = RoundFinding.objects.filter(code="mispay")
    for mispay in mispays:
        review(pit_boss, mispay, "confirmed", "Seen")
    assert mispays.update(dealer=alias.log_id) > 20
    for mispay in mispays.all():
        question = next_question(start_floor_drill(dealer, mispay.pk))
        [mark] = grade(
            question.rules, question.exercise, [question.exercise.key[0].value + mispay.cents]
        )
        assert mark.mistake == mispay.mistake

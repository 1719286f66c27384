import msgspec
import pytest

from tables.audit.replay import replay
from tables.engine.events import Event
from tables.engine.rules import parse_rules
from training.models import Answer
from training.services.scoring import score_answer


def post(client, path, body=None):
    return client.post(f"/api/{path}/", body, content_type="application/json")


@pytest.fixture
def caller(api, trainee, table):
    return api(trainee)


def ask(caller, skill):
    drill = post(caller, "drills", {"table": "BJ-01", "skill": skill})
    question = post(caller, f"drills/{drill.json()['id']}/questions")
    assert (drill.status_code, question.status_code) == (201, 201)
    return question.json()


def owed(question):
    events = msgspec.convert(question["events"], list[Event])
    settlements = replay(parse_rules(question["rules"]), events).settlements
    return [{"seat": each.seat.number, "cents": each.owed} for each in settlements]


def test_a_whole_table_from_question_to_score(caller):
    question = ask(caller, "whole_table")
    assert question.keys() == {"id", "skill", "level", "rules", "events", "prompt", "asks", "chips"}
    path, seats = f"questions/{question['id']}", owed(question)
    slipped = [seats[0] | {"cents": seats[0]["cents"] + 1}, *seats[1:]]

    assert caller.get(f"/api/{path}/score/").status_code == 202
    assert post(caller, f"{path}/answer", {"seats": slipped}).status_code == 202
    assert post(caller, f"{path}/answer", {"seats": slipped[::-1]}).status_code == 202
    assert post(caller, f"{path}/answer", {"seats": seats}).status_code == 409
    assert caller.get(f"/api/{path}/score/").status_code == 202

    score_answer(question["id"])
    score = caller.get(f"/api/{path}/score/").json()
    assert score["correct"] is False
    assert [{"seat": s["seat"], "cents": s["owed"]} for s in score["seats"]] == seats
    assert [bool(s["mistake"]) for s in score["seats"]] == [True] + [False] * (len(seats) - 1)


def test_other_skills_take_a_list_of_answers(caller):
    question = ask(caller, "hand_totals")
    path = f"questions/{question['id']}/answer"
    assert (
        "takes Hard or Soft or Bust"
        in post(caller, path, {"answers": [17, "firm"]}).json()["detail"]
    )
    assert post(caller, path, {"answers": [17, "soft"]}).status_code == 202
    assert Answer.objects.get().given == [17, "Soft"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "Give either seats or answers."),
        ([], "Expected a dictionary"),
        ({"seats": []}, "seats: Give each of these seats once"),
        ({"seats": [{"seat": 1, "cents": 12.5}]}, "seats[0].cents: A valid integer is required."),
        ({"seats": [{"seat": 1, "cents": 10**30}]}, "seats[0].cents: Ensure this value"),
        ({"answers": [True]}, "takes a whole number"),
        ("{", "JSON parse error"),
        ("[" * 200_000, "JSON parse error"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_no_answer_is_refused_with_its_cause(caller, body, cause):
    response = post(caller, f"questions/{ask(caller, 'naturals')['id']}/answer", body)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not Answer.objects.exists()


def test_a_huge_body_is_refused(caller):
    response = post(caller, "drills", {"table": "x" * 3_000_000})
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"table": "BJ-09", "skill": "naturals"}, "table: No table called BJ-09"),
        ({"table": "BJ-01", "skill": "poker"}, "skill: Use one of hand_totals, "),
        ({"table": "BJ-01", "mode": "\ud800"}, "is not a valid choice"),
        ({"table": "BJ-01", "skill": "surrender"}, "doesn't come up"),
        ({"table": "BJ-01"}, "either a skill or a mode"),
    ],
)
def test_a_drill_that_cannot_start_says_why(caller, body, cause):
    response = post(caller, "drills", body)
    assert response.status_code == 400
    assert cause in response.json()["detail"]


def test_nobody_reads_or_answers_anothers_work_but_an_instructor_reads(caller, api, staff, trainee):
    question = ask(caller, "naturals")
    path, other = f"questions/{question['id']}", api(staff("other", "trainee"))
    assert post(other, f"drills/{trainee.drills.get().pk}/questions").status_code == 404
    assert post(other, f"{path}/answer", {"seats": owed(question)}).status_code == 404
    post(caller, f"{path}/answer", {"seats": owed(question)})
    score_answer(question["id"])
    assert other.get(f"/api/{path}/score/").status_code == 404
    assert api(staff("instructor")).get(f"/api/{path}/score/").json()["correct"] is True

from casino.celery import app
from training.services import scoring


@app.task
def score(answer_id: int) -> None:
    scoring.score_answer(answer_id)


@app.task
def sweep() -> None:
    scoring.sweep()

from django.contrib.sessions.backends.db import SessionStore

from casino.celery import app
from tables.services import seals, uploads, verifying


@app.task
def sign_checkpoint() -> None:
    seals.sign_checkpoint()


@app.task
def sweep() -> None:
    """Start what is due, and send again what a lost message left undone."""
    SessionStore.clear_expired()
    uploads.sweep_uploads()
    verifying.verify_if_due()


@app.task
def check_stream(pk: int) -> None:
    verifying.check_stream(pk)


@app.task
def process_upload(pk: int) -> None:
    uploads.process(pk)

from django.urls import path

from training.views import (
    assignments,
    certification,
    classes,
    drills,
    practice,
    progress,
    questions,
    retraining,
)

app_name = "training"
urlpatterns = [
    path("practice/", practice.practice, name="practice"),
    path("practice/start/", practice.start, name="start"),
    path("practice/assigned/<id:pk>/", practice.start_assigned, name="start-assigned"),
    path("practice/drills/<id:pk>/", drills.summary, name="drill"),
    path("practice/drills/<id:pk>/next/", drills.go_on, name="next"),
    path("practice/drills/<id:pk>/settled/", drills.settled, name="settled"),
    path("practice/questions/<id:pk>/", questions.question, name="question"),
    path("practice/questions/<id:pk>/scored/", questions.scored, name="scored"),
    path(
        "practice/floor/<id:stream>/<id:position>/<id:number>/",
        retraining.start,
        name="start-floor",
    ),
    path("retraining/", retraining.retraining, name="retraining"),
    path("records/<id:pk>/", drills.record, name="record"),
    path("progress/", progress.own_progress, name="progress"),
    path("classes/", classes.classes, name="classes"),
    path("classes/new/", classes.edit_class, name="new-class"),
    path("classes/<id:pk>/", classes.class_page, name="class"),
    path("classes/<id:pk>/edit/", classes.edit_class, name="edit-class"),
    path("classes/<id:pk>/answers.csv", classes.export, name="export"),
    path("classes/<id:pk>/set/<slug:kind>/", assignments.set_for_class, name="set-work"),
    path("classes/trainees/<id:pk>/", progress.trainee_progress, name="trainee"),
    path("assignments/<id:pk>/", assignments.assignment_page, name="assignment"),
    path("assignments/<id:pk>/withdraw/", assignments.withdraw_work, name="withdraw"),
    path("certification/", certification.certification, name="certification"),
    path("certification/<id:pk>/set/<slug:kind>/", assignments.set_for_dealers, name="assign"),
]

from django.urls import path

from training.views import (
    assignments,
    certification,
    classes,
    drills,
    practice,
    progress,
    questions,
)

app_name = "training"
urlpatterns = [
    path("practice/", practice.practice, name="practice"),
    path("practice/start/", practice.start, name="start"),
    path("practice/assigned/<int:pk>/", practice.start_assigned, name="start-assigned"),
    path("practice/drills/<int:pk>/", drills.summary, name="drill"),
    path("practice/drills/<int:pk>/next/", drills.go_on, name="next"),
    path("practice/drills/<int:pk>/settled/", drills.settled, name="settled"),
    path("practice/questions/<int:pk>/", questions.question, name="question"),
    path("practice/questions/<int:pk>/scored/", questions.scored, name="scored"),
    path("records/<int:pk>/", drills.record, name="record"),
    path("progress/", progress.own_progress, name="progress"),
    path("classes/", classes.classes, name="classes"),
    path("classes/new/", classes.edit_class, name="new-class"),
    path("classes/<int:pk>/", classes.class_page, name="class"),
    path("classes/<int:pk>/edit/", classes.edit_class, name="edit-class"),
    path("classes/<int:pk>/answers.csv", classes.export, name="export"),
    path("classes/<int:pk>/set/<slug:kind>/", assignments.set_for_class, name="set-work"),
    path("classes/trainees/<int:pk>/", progress.trainee_progress, name="trainee"),
    path("assignments/<int:pk>/", assignments.assignment_page, name="assignment"),
    path("assignments/<int:pk>/withdraw/", assignments.withdraw_work, name="withdraw"),
    path("certification/", certification.certification, name="certification"),
    path("certification/<int:pk>/set/<slug:kind>/", assignments.set_for_dealers, name="assign"),
]

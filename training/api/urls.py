from django.urls import path

from training.api import views

urlpatterns = [
    path("drills/", views.Drills.as_view(), name="api-drills"),
    path("drills/<id:pk>/questions/", views.Questions.as_view(), name="api-questions"),
    path("questions/<id:pk>/answer/", views.Answers.as_view(), name="api-answer"),
    path("questions/<id:pk>/score/", views.Scores.as_view(), name="api-score"),
]

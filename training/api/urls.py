from django.urls import path

from training.api import views

urlpatterns = [
    path("drills/", views.Drills.as_view(), name="api-drills"),
    path("drills/<int:pk>/questions/", views.Questions.as_view(), name="api-questions"),
    path("questions/<int:pk>/answer/", views.Answers.as_view(), name="api-answer"),
    path("questions/<int:pk>/score/", views.Scores.as_view(), name="api-score"),
]

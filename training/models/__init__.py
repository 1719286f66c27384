from training.models.drills import Answer, Drill, Question, Score, TestResult
from training.models.progress import DailyTally, Mastery, Missed
from training.models.school import Assignment, SchoolClass

__all__ = [
    "Answer",
    "Assignment",
    "DailyTally",
    "Drill",
    "Mastery",
    "Missed",
    "Question",
    "SchoolClass",
    "Score",
    "TestResult",
]

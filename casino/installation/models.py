from django.db import models


class Installation(models.Model):
    """The one row that says what this database is for, written the first time that it is served."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    is_demo = models.BooleanField()

    class Meta:
        constraints = [models.CheckConstraint(name="one_installation", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return "demo" if self.is_demo else "real"

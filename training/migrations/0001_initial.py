import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import training.models.school


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "skill",
                    models.CharField(choices=training.models.school.skill_choices, max_length=20),
                ),
                ("level", models.PositiveSmallIntegerField()),
                ("sheet", models.JSONField()),
                ("key", models.JSONField()),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "repeats",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="training.question",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.rulesversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Drill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("skill", "One skill"),
                            ("mixed", "Mixed practice"),
                            ("sprint", "Sprint"),
                            ("mistakes", "My mistakes"),
                            ("test", "Table test"),
                            ("floor", "From the floor"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "skill",
                    models.CharField(
                        blank=True, choices=training.models.school.skill_choices, max_length=20
                    ),
                ),
                ("mispay", models.CharField(blank=True, max_length=50)),
                ("length", models.PositiveSmallIntegerField(null=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deadline", models.DateTimeField(null=True)),
                ("answered", models.PositiveIntegerField(default=0)),
                ("last_answered_at", models.DateTimeField(null=True)),
                ("correct", models.PositiveIntegerField(default=0)),
                ("withholding", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="training.question",
                    ),
                ),
                ("given", models.JSONField()),
                ("answered_at", models.DateTimeField()),
                ("millis", models.PositiveBigIntegerField()),
                ("scored", models.BooleanField(default=False)),
                (
                    "trainee",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "skill",
                    models.CharField(
                        blank=True, choices=training.models.school.skill_choices, max_length=20
                    ),
                ),
                (
                    "questions",
                    models.PositiveSmallIntegerField(
                        default=20,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                ("due", models.DateField()),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(240),
                        ],
                        verbose_name="time limit in minutes",
                    ),
                ),
                (
                    "pass_mark",
                    models.PositiveSmallIntegerField(
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="pass mark in percent",
                    ),
                ),
                ("withdrawn", models.BooleanField(default=False)),
                ("dealers", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "set_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        limit_choices_to={"in_use": True},
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ["due", "pk"],
            },
        ),
        migrations.CreateModel(
            name="DailyTally",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "trainee",
                        "day",
                        "skill",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("day", models.DateField()),
                ("skill", models.CharField(max_length=20)),
                ("answered", models.PositiveIntegerField(default=0)),
                ("correct", models.PositiveIntegerField(default=0)),
                ("millis", models.PositiveBigIntegerField(default=0)),
                (
                    "trainee",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TestResult",
            fields=[
                (
                    "drill",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                        to="training.drill",
                    ),
                ),
                ("procedure", models.CharField(db_index=True, max_length=16)),
                ("correct", models.PositiveSmallIntegerField()),
                ("questions", models.PositiveSmallIntegerField()),
                ("pass_mark", models.PositiveSmallIntegerField()),
                ("passed", models.BooleanField()),
                ("ended_at", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="question",
            name="drill",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="questions",
                to="training.drill",
            ),
        ),
        migrations.AddField(
            model_name="drill",
            name="assignment",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="drills",
                to="training.assignment",
            ),
        ),
        migrations.AddField(
            model_name="drill",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.table"
            ),
        ),
        migrations.AddField(
            model_name="drill",
            name="trainee",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="drills",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="drill",
            name="version",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.rulesversion",
            ),
        ),
        migrations.CreateModel(
            name="Mastery",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "trainee",
                        "skill",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("skill", models.CharField(max_length=20)),
                ("answered", models.PositiveIntegerField()),
                ("accuracy", models.FloatField()),
                ("millis", models.FloatField()),
                ("rung", models.PositiveSmallIntegerField()),
                (
                    "trainee",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SchoolClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True)),
                (
                    "instructor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "members",
                    models.ManyToManyField(
                        blank=True,
                        limit_choices_to=models.Q(
                            ("is_trainee", True), ("is_dealer", True), _connector="OR"
                        ),
                        related_name="classes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "class",
                "ordering": ["name"],
            },
        ),
        migrations.AddField(
            model_name="assignment",
            name="school_class",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="assignments",
                to="training.schoolclass",
            ),
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="training.answer",
                    ),
                ),
                ("marks", models.JSONField()),
                ("mistake", models.CharField(blank=True, max_length=40)),
                ("scored_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Missed",
            fields=[
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="training.question",
                    ),
                ),
                ("procedure", models.CharField(max_length=16)),
                (
                    "trainee",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                fields=("drill", "number"), name="one_question_a_number"
            ),
        ),
        migrations.AddIndex(
            model_name="drill",
            index=models.Index(
                condition=models.Q(("withholding", True)), fields=["deadline"], name="running_tests"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("minutes", None), ("pass_mark", None)),
                    models.Q(
                        ("minutes__isnull", False), ("pass_mark__isnull", False), ("skill", "")
                    ),
                    _connector="OR",
                ),
                name="a_test_is_timed_marked_and_mixed",
            ),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["trainee", "question"], name="answers_by_trainee"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                condition=models.Q(("scored", False)),
                fields=["answered_at"],
                name="unscored_answers",
            ),
        ),
        migrations.AddIndex(
            model_name="missed",
            index=models.Index(fields=["trainee", "procedure", "question"], name="missed_in_order"),
        ),
    ]

import django.contrib.auth.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Activity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True, verbose_name="when")),
                ("who", models.CharField(max_length=200)),
                ("what", models.TextField()),
            ],
            options={
                "verbose_name": "activity entry",
                "verbose_name_plural": "activity entries",
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                    ),
                ),
                ("full_name", models.CharField(blank=True, max_length=150)),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Untick to end this account's access at once.",
                        verbose_name="active",
                    ),
                ),
                (
                    "is_pit_boss",
                    models.BooleanField(
                        default=False,
                        help_text="Sets up tables and publishes house rules.",
                        verbose_name="pit boss",
                    ),
                ),
                (
                    "is_dealer",
                    models.BooleanField(
                        default=False, help_text="Deals, and takes drills.", verbose_name="dealer"
                    ),
                ),
                (
                    "is_instructor",
                    models.BooleanField(
                        default=False,
                        help_text="Runs classes and sees trainees' work.",
                        verbose_name="instructor",
                    ),
                ),
                (
                    "is_trainee",
                    models.BooleanField(
                        default=False, help_text="Takes drills.", verbose_name="trainee"
                    ),
                ),
                (
                    "is_auditor",
                    models.BooleanField(
                        default=False,
                        help_text="Replays rounds. Can't also be a pit boss or a dealer.",
                        verbose_name="auditor",
                    ),
                ),
                (
                    "is_administrator",
                    models.BooleanField(
                        default=False,
                        help_text="Adds staff and grants roles, but not their own.",
                        verbose_name="administrator",
                    ),
                ),
                ("is_device", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "verbose_name": "member of staff",
                "verbose_name_plural": "staff",
                "ordering": ["username"],
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("username"),
                        name="username_unique_in_any_case",
                        violation_error_message="That username is taken.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("is_auditor", False),
                            models.Q(("is_dealer", False), ("is_pit_boss", False)),
                            _connector="OR",
                        ),
                        name="auditor_holds_no_floor_role",
                        violation_error_message="An auditor can't also be a pit boss or a dealer.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("is_device", False),
                            models.Q(
                                ("is_administrator", False),
                                ("is_auditor", False),
                                ("is_dealer", False),
                                ("is_instructor", False),
                                ("is_pit_boss", False),
                                ("is_trainee", False),
                            ),
                            _connector="OR",
                        ),
                        name="device_holds_no_staff_role",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("issued_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
            },
        ),
    ]

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ChipSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="What the pit calls this game, such as Main floor.",
                        max_length=80,
                        unique=True,
                    ),
                ),
            ],
            options={
                "verbose_name": "house rules",
                "verbose_name_plural": "house rules",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Stream",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "stream",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="source",
                        serialize=False,
                        to="tables.stream",
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                ("imported_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "stream",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="secret",
                        serialize=False,
                        to="tables.stream",
                    ),
                ),
                ("text", models.TextField(default="{}")),
            ],
        ),
        migrations.CreateModel(
            name="TableState",
            fields=[
                (
                    "stream",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="state",
                        serialize=False,
                        to="tables.stream",
                    ),
                ),
                ("day", models.PositiveBigIntegerField(default=0)),
                ("opened_at", models.DateTimeField(null=True)),
                ("dealer", models.CharField(blank=True, max_length=40)),
                ("dealer_since", models.DateTimeField(null=True)),
                ("shoe", models.CharField(blank=True, max_length=210)),
                ("simulated", models.BooleanField(default=False)),
                ("in_play", models.TextField(blank=True)),
                ("mispaid_in_play", models.BooleanField(default=False)),
                ("last_round", models.PositiveBigIntegerField(default=0)),
                ("last_round_at", models.DateTimeField(null=True)),
                ("seats_taken", models.PositiveSmallIntegerField(default=0)),
                ("slips", models.PositiveIntegerField(default=0)),
                ("requests", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "position",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("position", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField()),
                ("since", models.DateTimeField()),
                ("actor", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=200)),
                ("version", models.PositiveIntegerField(null=True)),
                ("min_bet", models.BigIntegerField()),
                ("max_bet", models.BigIntegerField()),
                ("edge", models.FloatField(null=True)),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player",
                        "since",
                        "stream",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("player", models.CharField(max_length=200)),
                ("since", models.DateTimeField(db_index=True)),
                ("rounds", models.BigIntegerField()),
                ("seconds", models.BigIntegerField()),
                ("bets", models.BigIntegerField()),
                ("win", models.BigIntegerField()),
                ("theoretical", models.BigIntegerField()),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RoundFinding",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "position",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("position", models.PositiveBigIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("code", models.CharField(max_length=30)),
                ("message", models.TextField()),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("hand", models.PositiveSmallIntegerField(null=True)),
                ("event", models.PositiveSmallIntegerField(null=True)),
                ("cents", models.BigIntegerField(null=True)),
                ("mistake", models.CharField(blank=True, max_length=40)),
                ("cleared", models.BooleanField(default=False)),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ShoeCount",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "table",
                        "shoe",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("table", models.CharField(max_length=200)),
                ("shoe", models.CharField(max_length=210)),
                ("cards", models.BinaryField()),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="Such as BJ-01. It goes into the log, so it can't be changed later.",
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z0-9][A-Za-z0-9 ._-]*\\Z",
                                "Use letters, digits, spaces, dots and dashes, and start with a letter or digit.",
                            )
                        ],
                    ),
                ),
                (
                    "in_use",
                    models.BooleanField(
                        default=True, help_text="Untick to retire the table. Its rounds are kept."
                    ),
                ),
                (
                    "chip_set",
                    models.ForeignKey(
                        blank=True,
                        help_text="Leave empty for the usual colours: $1 white, $5 red, $25 green and so on.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="tables.chipset",
                    ),
                ),
                (
                    "house_rules",
                    models.ForeignKey(
                        help_text="The table deals their latest version, from its next round.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="tables.houserules",
                    ),
                ),
                (
                    "stream",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="table",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "account",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="device",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="devices",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TableDay",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "position",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("position", models.PositiveBigIntegerField()),
                ("opened_at", models.DateTimeField(db_index=True)),
                ("closed_at", models.DateTimeField(null=True)),
                ("opener", models.BigIntegerField()),
                ("closer", models.BigIntegerField(null=True)),
                ("opening_tray", models.JSONField()),
                ("closing_tray", models.JSONField(null=True)),
                ("fills", models.BigIntegerField(default=0)),
                ("credits", models.BigIntegerField(default=0)),
                ("drop", models.BigIntegerField(null=True)),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "day",
                        "since",
                        "dealer",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("day", models.PositiveBigIntegerField()),
                ("since", models.DateTimeField(db_index=True)),
                ("dealer", models.CharField(blank=True, max_length=40)),
                ("rounds", models.BigIntegerField()),
                ("seconds", models.BigIntegerField()),
                ("bets", models.BigIntegerField()),
                ("win", models.BigIntegerField()),
                ("buy_ins", models.BigIntegerField()),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("staff", "Dealer or supervisor"), ("player", "Player")],
                        max_length=6,
                    ),
                ),
                ("label", models.CharField(max_length=200)),
                (
                    "member_of_staff",
                    models.ForeignKey(
                        blank=True,
                        limit_choices_to={"is_device": False},
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="aliases",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "imported name",
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "label"), name="one_alias_a_label")
                ],
            },
        ),
        migrations.CreateModel(
            name="Denomination",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cents", models.PositiveBigIntegerField(verbose_name="value")),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("white", "White"),
                            ("pink", "Pink"),
                            ("red", "Red"),
                            ("green", "Green"),
                            ("black", "Black"),
                            ("purple", "Purple"),
                            ("orange", "Orange"),
                            ("blue", "Blue"),
                            ("yellow", "Yellow"),
                            ("grey", "Grey"),
                            ("brown", "Brown"),
                            ("burgundy", "Burgundy"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "chip_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="denominations",
                        to="tables.chipset",
                    ),
                ),
            ],
            options={
                "verbose_name": "chip",
                "ordering": ["cents"],
                "unique_together": {("chip_set", "cents"), ("chip_set", "colour")},
            },
        ),
        migrations.CreateModel(
            name="DayEntry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "position",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("position", models.PositiveBigIntegerField()),
                ("day", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField()),
                ("dealer", models.CharField(blank=True, max_length=40)),
                ("buy_in", models.BigIntegerField(default=0)),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["stream", "day"], name="entries_by_day"),
                    models.Index(fields=["stream", "at"], name="entries_by_time"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "position",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("position", models.PositiveBigIntegerField()),
                ("command", models.CharField(max_length=255)),
                ("hash", models.CharField(max_length=64)),
                ("text", models.TextField()),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="records",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("stream", "command"), name="one_record_a_command"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Request",
            fields=[
                ("number", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("requester", models.CharField(max_length=40)),
                ("approver", models.CharField(blank=True, max_length=40)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("approved", "Approved"),
                            ("void", "Void"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("round", models.PositiveBigIntegerField()),
                ("round_name", models.CharField(max_length=200)),
                ("asked", models.TextField()),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "waiting")),
                        fields=["stream"],
                        name="request_waiting",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "position",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("position", models.PositiveBigIntegerField()),
                ("later", models.TextField(blank=True)),
                ("name", models.CharField(max_length=200)),
                ("table", models.CharField(blank=True, max_length=200)),
                ("dealer", models.CharField(blank=True, max_length=40)),
                ("at", models.DateTimeField()),
                ("timed", models.BooleanField()),
                ("seconds", models.PositiveSmallIntegerField()),
                ("shoe", models.CharField(blank=True, max_length=210)),
                ("seats", models.PositiveSmallIntegerField()),
                ("bets", models.BigIntegerField()),
                ("owed", models.BigIntegerField(null=True)),
                ("paid", models.BigIntegerField(null=True)),
                ("findings", models.CharField(blank=True, max_length=255)),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["at", "stream", "position"], name="rounds_by_time"),
                    models.Index(fields=["stream", "at", "position"], name="rounds_by_stream"),
                    models.Index(fields=["name"], name="rounds_by_name"),
                    models.Index(
                        condition=models.Q(("findings", ""), _negated=True),
                        fields=["at", "stream", "position"],
                        name="rounds_with_findings",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RulesVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="version")),
                ("options", models.JSONField()),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("published_at", models.DateTimeField(auto_now_add=True, verbose_name="published")),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "house_rules",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="tables.houserules",
                    ),
                ),
            ],
            options={
                "verbose_name": "published version",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("house_rules", "number"), name="one_version_a_number"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Slip",
            fields=[
                ("number", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("requester", models.CharField(max_length=40)),
                ("approver", models.CharField(blank=True, max_length=40)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("approved", "Approved"),
                            ("void", "Void"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("day", models.PositiveBigIntegerField()),
                ("kind", models.CharField(max_length=6)),
                ("chips", models.JSONField()),
                ("voided_by", models.CharField(blank=True, max_length=40)),
                ("reason", models.TextField(blank=True)),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "waiting")),
                        fields=["stream"],
                        name="slip_waiting",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="table_name_unique_in_any_case",
                violation_error_message="There is already a table with that name.",
            ),
        ),
    ]

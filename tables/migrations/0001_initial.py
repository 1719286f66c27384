import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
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
            name="Verification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rebuilds", models.BooleanField(default=False)),
            ],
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
            name="Coverage",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "since",
                        "table",
                        "dealer",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("since", models.DateTimeField(db_index=True)),
                ("table", models.CharField(blank=True, max_length=200)),
                ("dealer", models.CharField(blank=True, max_length=40)),
                ("seats", models.BigIntegerField()),
                ("observed", models.BigIntegerField()),
                (
                    "stream",
                    models.ForeignKey(
                        db_constraint=False,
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
            name="Amended",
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
                ("round", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField(db_index=True)),
                ("kind", models.CharField(max_length=12)),
                ("dealer", models.CharField(blank=True, max_length=40)),
                ("approver", models.CharField(blank=True, max_length=40)),
                (
                    "stream",
                    models.ForeignKey(
                        db_constraint=False,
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
                        db_constraint=False,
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
                        "stream",
                        "since",
                        "player",
                        "dealer",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("dealer", models.CharField(blank=True, max_length=40)),
                ("player", models.CharField(db_index=True, max_length=200)),
                ("since", models.DateTimeField(db_index=True)),
                ("rounds", models.BigIntegerField()),
                ("seconds", models.BigIntegerField()),
                ("bets", models.BigIntegerField()),
                ("win", models.BigIntegerField()),
                ("theoretical", models.BigIntegerField()),
                ("seats", models.BigIntegerField()),
                ("observed", models.BigIntegerField()),
                (
                    "stream",
                    models.ForeignKey(
                        db_constraint=False,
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
            name="Review",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "round",
                        "position",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("round", models.PositiveBigIntegerField()),
                ("position", models.PositiveBigIntegerField()),
                ("finding", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("confirmed", "Confirmed"),
                            ("dismissed", "Dismissed"),
                            ("recovered", "Recovered"),
                        ],
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("actor", models.CharField(max_length=40)),
                ("reason", models.TextField()),
                (
                    "stream",
                    models.ForeignKey(
                        db_constraint=False,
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
                        db_constraint=False,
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
                        db_constraint=False,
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
                        db_constraint=False,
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
            name="StreamCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("stream", models.CharField(max_length=100)),
                ("records", models.PositiveBigIntegerField(default=0)),
                ("pinned", models.PositiveBigIntegerField(default=0)),
                ("faults", models.JSONField(default=list)),
                (
                    "verification",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checks",
                        to="tables.verification",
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
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("file_name", models.CharField(max_length=255)),
                ("content", models.BinaryField()),
                ("rules_name", models.CharField(max_length=120)),
                ("options", models.JSONField()),
                ("rounds_read", models.PositiveIntegerField(default=0)),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("outcome", models.JSONField(null=True)),
                ("report", models.BinaryField(default=b"")),
                ("to_store", models.BooleanField(default=False)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "stored_as",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.import",
                    ),
                ),
            ],
            options={
                "abstract": False,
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
                        db_constraint=False,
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
                        fields=("command", "stream"), name="one_record_a_command"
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
                        db_constraint=False,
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
                ("observed", models.PositiveSmallIntegerField()),
                ("bets", models.BigIntegerField()),
                ("owed", models.BigIntegerField(null=True)),
                ("paid", models.BigIntegerField(null=True)),
                ("amended", models.BooleanField()),
                ("findings", models.CharField(blank=True, max_length=255)),
                (
                    "stream",
                    models.ForeignKey(
                        db_constraint=False,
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
                    models.Index(fields=["table", "at"], name="rounds_by_table"),
                    models.Index(fields=["dealer", "at"], name="rounds_by_dealer"),
                    models.Index(fields=["shoe"], name="rounds_by_shoe"),
                    models.Index(fields=["name"], name="rounds_by_name"),
                    models.Index(
                        condition=models.Q(
                            models.Q(("findings", ""), _negated=True),
                            ("amended", True),
                            _connector="OR",
                        ),
                        fields=["at", "stream", "position"],
                        name="noteworthy_rounds",
                    ),
                ],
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
                ("at", models.DateTimeField(db_index=True)),
                ("table", models.CharField(blank=True, max_length=200)),
                ("dealer", models.CharField(blank=True, max_length=40)),
                ("player", models.CharField(blank=True, max_length=200)),
                ("recorded_at", models.DateTimeField(db_index=True)),
                ("blamed", models.BooleanField()),
                ("cleared", models.BooleanField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("confirmed", "Confirmed"),
                            ("dismissed", "Dismissed"),
                            ("recovered", "Recovered"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "stream",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["status", "at"], name="findings_by_status"),
                    models.Index(fields=["dealer", "at"], name="findings_by_dealer"),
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
            name="SeatResult",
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
                ("at", models.DateTimeField()),
                ("player", models.CharField(max_length=200, null=True)),
                ("bet", models.BigIntegerField()),
                ("owed", models.BigIntegerField(null=True)),
                ("paid", models.BigIntegerField(null=True)),
                ("paid_over", models.BigIntegerField()),
                ("owed_unlike_bet", models.BigIntegerField(null=True)),
                ("paid_unlike_owed", models.BigIntegerField(null=True)),
                (
                    "stream",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.stream",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["bet", "at"], name="seats_by_bet"),
                    models.Index(
                        condition=models.Q(("player__isnull", False)),
                        fields=["player", "at"],
                        name="seats_by_player",
                    ),
                    models.Index(
                        condition=models.Q(("owed_unlike_bet__isnull", False)),
                        fields=["owed_unlike_bet", "at"],
                        name="seats_by_owed_unlike_bet",
                    ),
                    models.Index(
                        condition=models.Q(("paid_unlike_owed__isnull", False)),
                        fields=["paid_unlike_owed", "at"],
                        name="seats_by_paid_unlike_owed",
                    ),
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
                        db_constraint=False,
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

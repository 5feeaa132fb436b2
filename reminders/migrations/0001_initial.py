import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("club", "0001_initial"),
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        choices=[
                            ("start_deadline", "Start Deadline"),
                            ("turn_deadline", "Turn Deadline"),
                            ("agreed_time", "Agreed Time"),
                            ("pairing", "Pairing"),
                            ("turn", "Turn"),
                        ],
                        max_length=16,
                    ),
                ),
                ("moment", models.DateTimeField()),
                ("send_at", models.DateTimeField(db_index=True, null=True)),
                ("sending_since", models.DateTimeField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="club.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("match", "player", "subject", "moment"), name="reminded_once"
                    )
                ],
            },
        ),
    ]

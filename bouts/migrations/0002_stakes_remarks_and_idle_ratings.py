"""Bouts that are already stored keep the first rating rules, and idle time is counted from now."""

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bouts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="bout",
            name="past_first_round",
            field=models.BooleanField(
                default=False,
                help_text="Its first round or turn is over, and everybody still in has made a move.",
            ),
        ),
        migrations.AddField(
            model_name="bout",
            name="rating_rules",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="bout",
            name="rating_rules",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "Guests and early concessions count, and a pair's repeats count for a belt"),
                    (2, "Only bouts that accounts really play count, and idle ratings grow less certain"),
                ],
                default=2,
            ),
        ),
        migrations.AddField(
            model_name="bout",
            name="remarks",
            field=models.JSONField(default=list, help_text="Missed clocks and overtaken choices."),
        ),
        migrations.AddField(
            model_name="bout",
            name="unrated_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("friendly", "It is a friendly."),
                    ("bots", "Bouts with bots are never rated."),
                    ("guest", "Bouts with a guest are never rated."),
                    ("repeat", "The same players get one rated result a day."),
                    ("left_early", "A player left before the first round or turn had been played."),
                    ("cancelled", "It was cancelled."),
                ],
                help_text="Why it does not count after all, once settled.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="idle_since",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="The deviation grows from then on."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="has_moved",
            field=models.BooleanField(default=False, help_text="By its own choice, and not by the clock."),
        ),
        migrations.AddField(
            model_name="seat",
            name="idle_days",
            field=models.PositiveIntegerField(default=0, help_text="By which its deviation had grown."),
        ),
        migrations.AddField(
            model_name="seat",
            name="left_early",
            field=models.BooleanField(default=False, help_text="It left too soon to be rated."),
        ),
        migrations.AddField(
            model_name="seat",
            name="needs_invite",
            field=models.BooleanField(default=False, help_text="Even at a listed table."),
        ),
        migrations.AlterField(
            model_name="bout",
            name="cancellation",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrawn", "The host closed the table."),
                    ("declined", "The challenge was declined."),
                    ("lapsed", "Nobody took the seat in time."),
                    ("abandoned", "Everybody ran out of time together, so there is no result."),
                    ("voided", "A ruling in its event made this bout void."),
                    ("called_off", "It was called off because a player made no move, so there is no result."),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="bout",
            name="rated",
            field=models.BooleanField(
                default=False, help_text="It was arranged as rated, and may yet not count."
            ),
        ),
    ]

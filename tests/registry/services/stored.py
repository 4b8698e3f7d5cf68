"""Reads back what a service stored, for tests to compare."""

from registry.review.flags import flags_of


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def records(*profiles):
    return [fresh(profile).record for profile in profiles]


def flag_codes(submission):
    return [flag.code for flag in flags_of([submission])[submission]]


def notification_texts(user):
    return [note.text for note in user.notifications.all()]

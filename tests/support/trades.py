"""Collectors with copies to trade, the audit's findings, and a scanner for printed cards."""

import shutil
import subprocess
from datetime import timedelta
from io import BytesIO

import zxingcpp
from PIL import Image

from accounts.models import User
from binders.models import Copy, LedgerEntry
from operations.consistency import all_checks
from tests.support import leave_out
from tests.support.copies import pulled


def past_first_week(*users):
    for user in users:
        user.date_joined -= timedelta(days=8)
        User.objects.filter(pk=user.pk).update(date_joined=user.date_joined)


def pulled_ids(user, *card_ids):
    """Give the user a copy of each card, as if from a pack, and return the copies' ids."""
    return [copy.pk for copy in pulled(user, *card_ids)]


def holdings(user):
    return set(Copy.objects.filter(owner=user).values_list("pk", flat=True))


def steps_of(copy_id):
    return list(LedgerEntry.objects.filter(copy=copy_id).order_by("pk").values_list("step", flat=True))


def codes_of(run):
    return list(run.codes.order_by("copy__serial").values_list("code", flat=True))


def audit_problems():
    return [problem for check in all_checks() for problem in check.problems()]


def printed_text(pdf, page):
    return _poppler(pdf, page, "pdftotext", "-layout", "-", "-").decode()


def scanned(pdf, page):
    """Print one page at 150 dpi, and return each QR code on it as its text, and its x and y in mm."""
    image = Image.open(BytesIO(_poppler(pdf, page, "pdftoppm", "-gray", "-r", "150", "-")))
    found = zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode)
    return [
        (each.text, *(at * 25.4 / 150 for at in (each.position.top_left.x, each.position.top_left.y)))
        for each in found
    ]


def _poppler(pdf, page, program, *arguments):
    if shutil.which(program) is None:
        leave_out(f"{program}, from poppler-utils, is not on PATH")
    command = [program, "-f", str(page), "-l", str(page), *arguments]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout

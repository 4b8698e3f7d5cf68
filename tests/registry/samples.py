"""Fictional files and rows that several of the registry's tests submit."""

from io import BytesIO

from PIL import Image

from registry.models import AttestedBlock

PDF = b"%PDF-1.4\n%%EOF\n"


def picture(size=(300, 400), format="JPEG", mode="RGB"):
    exif = Image.Exif()
    exif[0x010F] = "Telltale Camera"
    saved = BytesIO()
    Image.new(mode, size).save(saved, format, exif=exif)
    return saved.getvalue()


def block(**fields):
    usual = {"wins": 5, "first_year": 2004, "last_year": 2006, "discipline": "boxing", "attested_by": "Gym"}
    return AttestedBlock(**usual | fields)

"""Drawn stand-ins for photos."""

from io import BytesIO

from PIL import Image


def saved(image, file_type="PNG", **options):
    data = BytesIO()
    image.save(data, file_type, **options)
    return data.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def plain_photo(colour="#00c800"):
    return saved(Image.new("RGB", (140, 160), colour))


def near(pixel, colour, within=12):
    return all(abs(got - wanted) <= within for got, wanted in zip(pixel[:3], colour, strict=True))

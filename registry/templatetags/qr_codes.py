"""The template filter that draws an address as a QR code."""

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def qr_code(address: str) -> SafeString:
    code = segno.make_qr(address, mask=0)
    return mark_safe(
        code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr", title=_("QR code"))
    )

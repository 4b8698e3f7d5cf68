"""The text encodings that a form offers, for a file that was misread."""

from django.utils.translation import gettext_lazy as _

ENCODINGS = [
    ("utf-8", _("Unicode (UTF-8)")),
    ("windows-1252", _("Western European")),
    ("mac-roman", _("Western European (Mac)")),
    ("windows-1250", _("Central European")),
    ("windows-1251", _("Cyrillic")),
    ("windows-1253", _("Greek")),
    ("windows-1254", _("Turkish")),
    ("windows-1255", _("Hebrew")),
    ("windows-1256", _("Arabic")),
    ("cp874", _("Thai")),
    ("cp932", _("Japanese")),
    ("gb18030", _("Chinese (simplified)")),
    ("big5", _("Chinese (traditional)")),
    ("cp949", _("Korean")),
]

"""Checks that the mail server lets the site log in, and if asked that it takes a message."""

import smtplib
import ssl

from django.conf import settings
from django.core.mail import get_connection, send_mail
from django.core.mail.backends.smtp import EmailBackend

from operations.doctor.findings import Finding, Part, cause

MAIL = Part("mail")
_SET_IT = "Set EMAIL_URL, such as smtp+tls://USER:PASSWORD@mail.example.org:587."
# The first that fits is given. Every error of `smtplib` and `ssl` is an OSError.
_ADVICE: dict[type[OSError], str] = {
    smtplib.SMTPAuthenticationError: (
        "Check the user and password in EMAIL_URL. Percent-encode punctuation, as %40 for @."
    ),
    smtplib.SMTPSenderRefused: (
        "Set DEFAULT_FROM_EMAIL to an address that this account may send from, and log in with EMAIL_URL."
    ),
    smtplib.SMTPRecipientsRefused: "Check that address, and that the server relays mail for this account.",
    ssl.SSLCertVerificationError: "In EMAIL_URL, use the name that is on the server's certificate.",
    OSError: (
        "Check the host and port in EMAIL_URL, and its scheme: usually smtp+tls for port 587, and smtp+ssl "
        "for 465. Some hosting firms block these ports until you ask."
    ),
}


def check(recipient: str | None) -> Finding:
    backend = get_connection()
    if not isinstance(backend, EmailBackend):
        detail = "The site sends no mail, so nobody gets news by mail or can reset their own password."
        return (MAIL.problem if recipient else MAIL.warning)(detail, _SET_IT)
    server, sender = f"{backend.host}:{backend.port}", settings.DEFAULT_FROM_EMAIL
    try:
        with backend:
            if recipient:
                text = f"The site at {settings.SITE_URL} can send mail."
                send_mail("[Ringside] A test of mail", text, sender, [recipient], connection=backend)
    except OSError as error:
        advice = next(advice for kind, advice in _ADVICE.items() if isinstance(error, kind))
        return MAIL.problem(f"Mail through {server} fails: {cause(error)}.", advice)
    except ValueError as error:
        return MAIL.problem(
            f"Mail cannot be sent: {cause(error)}.", "Check EMAIL_URL, DEFAULT_FROM_EMAIL and --mail-to."
        )
    if recipient:
        return MAIL.ok(f"{server} took a message from {sender} to {recipient}. See that it arrives.")
    return MAIL.ok(f"{server} lets the site in. To send a test, add --mail-to ADDRESS.")

"""Reading a page's forms as a browser would send them."""

from selectolax.lexbor import LexborHTMLParser


def post_forms(html):
    return LexborHTMLParser(html).css("form[method=post]")


def values_of(form):
    """Return what pressing the form's button would send, as a list of values for each name."""
    sent = {}
    for control in form.css(":is(input, textarea, select)[name]:not([disabled])"):
        given = control.attributes
        if control.tag == "select":
            chosen = control.css("option[selected]") or (
                [] if "multiple" in given else control.css("option")[:1]
            )
            values = [option.attributes.get("value", option.text()) or "" for option in chosen]
        elif control.tag == "textarea":
            values = [control.text().replace("\n", "\r\n")]
        elif given.get("type") in ("checkbox", "radio"):
            values = [given.get("value") or "on"] if "checked" in given else []
        else:
            values = [] if given.get("type") in ("file", "submit") else [given.get("value") or ""]
        sent.setdefault(given["name"], []).extend(values)
    return {name: values for name, values in sent.items() if values}


def form_with(page, field):
    """Return the values of the form on a page that has this field."""
    return next(values_of(form) for form in post_forms(page.text) if form.css_first(f"[name='{field}']"))

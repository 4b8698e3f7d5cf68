"""Sends cues to the stage. `docs/developing/stage.md` lists them."""

import json
from collections.abc import Sequence
from typing import Any

from django.utils.safestring import SafeString

Cue = dict[str, Any]
"""One thing for the figures to act. Its `do` names an act in `static/js/stage/acts.js`."""

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def cue_region(passage: str, cues: Sequence[Cue], start: str | None = None) -> SafeString:
    """Return the hidden region that holds the cues of one passage of a bout, such as an exchange.

    The stage acts only what it has not yet acted of the passage with this name. `start` is the place in
    which the passage begins, or None for wherever the last one ended.
    """
    script = _to_json({"passage": passage, "start": start, "cues": cues})
    # Every exchange sends this, so it uses no template, and single quotes spare JSON's own an escape.
    quoted = script.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return SafeString(f"""<div id="cues" hx-swap-oob="true" hidden data-cues='{quoted}'></div>""")

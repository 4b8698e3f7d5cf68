"""Runs an event in person to its end through the API, from whatever point an upgrade found it at."""


def finish_at_the_desk(call, event_id):
    """Let the first side win every match, and return the finished event. `call` is its organiser's."""
    path = f"tournaments/{event_id}/"
    while (event := call(path))["status"] == "running":
        if event["draft"]:
            call(f"{path}publish/", {})
        elif event["step"] in ("pair", "cut"):
            call(f"{path}{event['step']}/", {})
        else:
            assert enter_results(call, event_id), event
    return event


def enter_results(call, event_id, most=500):
    """Give the first side the win in so many of the matches that are ready, and return those matches."""
    path = f"tournaments/{event_id}/matches/"
    matches = call(f"{path}?ready=true&page_size={most}")["results"]
    for match in matches:
        call(f"{path}{match['id']}/result/", {"winner": match["sides"][0]["entry"]})
    return matches

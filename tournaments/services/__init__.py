"""Every change to an event. Each locks the event's row first, so its changes happen one at a time."""

"""Works out who a file's people are, and which bouts are new or duplicates. Start at `plan.make_plan`."""

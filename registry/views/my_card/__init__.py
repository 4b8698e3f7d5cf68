"""The pages where a person proves their own career."""

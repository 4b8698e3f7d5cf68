"""Brings a spreadsheet of people onto a roster: `reading` the file, `planning` a preview, and `uploading`."""

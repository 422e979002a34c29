"""Anyone's own events, in a spreadsheet or in SPADL."""

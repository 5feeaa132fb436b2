"""Who and when the schema's examples are about."""

WHEN = "2026-03-05T19:30:00Z"
ANA = {"player": 3, "name": "Ana"}

"""What Google's terms ask of anyone who lets Gemini search."""

TERMS_URL = "https://ai.google.dev/gemini-api/terms"

RETENTION_DAYS = 730
"""How long the text of a searched reply may stay in its user's history."""

NOTICE = (
    "Google's terms restrict Gemini replies that use Google Search. They are for you alone, "
    "shown with Google's search suggestions, and may be kept for two years as your own history. "
    "The terms forbid analysing them or collecting them by program, and comparing repeats, as "
    "calibtui does, may count as that. Google keeps these prompts and replies for 30 days. "
    f"Read {TERMS_URL}, or avoid all this with --no-search or another provider."
)

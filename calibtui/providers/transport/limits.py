"""Every bound on what a server can make calibtui wait for or hold."""

CONCURRENT_CALLS = 100
CONNECT_SECONDS = 15.0
KEEP_ALIVE_SILENCES = 6
"""A stream of nothing but keep-alives may last this many times as long as a silent one."""
STREAM_BYTES = 64 * 2**20
MESSAGE_BYTES = 8 * 2**20
"""One event of a stream, or a whole document. Parsed, it can take twenty times the room."""
REPLY_CHARACTERS = 500_000
ERROR_BYTES = 64 * 2**10
ERROR_SECONDS = 5.0
QUOTE_CHARACTERS = 240
"""How much of a server's own words a message repeats."""
CONTINUATIONS = 5
ADAPTATIONS = 5
"""How often a rejected call is sent again in another form."""
SOURCES = 100
MODEL_PAGES = 50
MODEL_LIST_SECONDS = 30.0

"""A table's HTTPS server, for guests who have only a phone. Each is a hosted guest.

Only `server` imports aiohttp. `messages` says what passes between the page and the guest's process.
"""

DEFAULT_PORT = 7380

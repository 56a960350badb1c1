"""A move in the making, which keys, clicks and typed words all build."""

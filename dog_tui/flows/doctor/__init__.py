"""Why nobody sees a table, or the game looks wrong, on this machine: findings and their cures.

Nothing here contacts another machine or prints. The checks block for up to a second or two, so
a front end runs them in a thread.
"""

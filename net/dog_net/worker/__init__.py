"""Runs slow functions in a worker process, since a thread would hold the screen's GIL."""

"""The release, which a host names so that a guest of another one can say who should upgrade."""

VERSION = "2.0.0"

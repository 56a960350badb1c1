"""What crosses the wire, and how it is encoded and checked. Both ends share it."""

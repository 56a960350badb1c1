"""Dog for the terminal. Private: the commands are the public face of this package."""

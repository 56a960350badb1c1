"""Tables, hosts and clients: how a game of Dog is shared, kept and found."""

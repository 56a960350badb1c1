"""Tables, hosts and clients. Private: the wire protocol is the public face of this package."""

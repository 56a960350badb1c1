"""The pieces of which terminals make their input, to be put together wrongly."""

FRAGMENTS = [
    *"\x1b\x1b\x1b[[O;;::~uuMm<?$y\\\x07\r\n\t\x7f\0 AD1 \xa0ü\x9b",
    *("\x1b[", "\x1b[<", "\x1b[M", "\x1b]0;", "\x1bP1", "\x1b[200~", "\x1b[201~", "\x1b[48;"),
    *("0", "27", "127", "55296", "57414", "1114112", "9" * 40, "-1", "\u0663", "\u202e", "[/x]"),
    *("\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[5~", "\x1b[I", "\x1b[O", "\x1b[?2048;1$y"),
    *("\x1b[<0;9;9M", "\x1b[<0;9;9m", "\x1b[<64;999;999M", "\x1b[<35;0;0M", "\x1b[48;0;0;0;0t"),
]

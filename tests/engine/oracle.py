"""The rules once more, as slowly and literally as possible: one marble, one step at a time.

It shares no code with the engine, and speaks only the text of positions.
"""

from collections.abc import Iterator

Marble = tuple[int, str]  # Its seat, and its token in the position.
Marbles = frozenset[Marble]

RUNS = {"A": (1, 11), "4": (4, -4), "Q": (12,), "K": (13,), "7": (), "J": ()}
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class Oracle:
    def __init__(self, seats: int, house: set[str], teams: str) -> None:
        self.seats, self.house, self.teams = seats, house, teams

    def results(self, position: str, seat: int, card: str) -> set[str]:
        lanes = enumerate(position.split("/"))
        marbles = frozenset((n, at) for n, lane in lanes for at in lane.split(",") if at != "h")
        found = {
            after
            for rank in (RANKS if card == "W" else (card,))
            for after in self.play(marbles, seat, rank)
        }
        if card == "W" and "joker-finish" not in self.house:
            team = self.team(seat)
            found = {after for after in found if not all(self.done(after, n) for n in team)}
        return set(map(self.text, found))

    def play(self, marbles: Marbles, seat: int, rank: str) -> Iterator[Marbles]:
        colour = self.colour(marbles, seat)
        mine = [marble for marble in marbles if marble[0] == colour]
        if rank in ("A", "K") and len(mine) < 4 and (colour, "s") not in marbles:
            yield self.land(marbles, (colour, "s"))
        for steps in RUNS[rank] if rank in RUNS else (int(rank),):
            for marble in mine:
                yield from self.run(marbles, marble, steps)
        if rank == "J":
            loose = [marble for marble in marbles if marble[1].isdigit()]
            for a in loose:
                for b in loose:
                    if a[0] == colour != b[0]:
                        yield marbles - {a, b} | {(a[0], b[1]), (b[0], a[1])}
        if rank == "7":
            states = {marbles}
            for _ in range(7):
                states = {after for state in states for after in self.seventh(state, seat)}
            yield from states

    def seventh(self, marbles: Marbles, seat: int) -> Iterator[Marbles]:
        colours = {self.colour(marbles, seat)}
        if "canadian-seven" in self.house:
            colours = set(self.team(seat))
        for marble in marbles:
            if marble[0] in colours:
                yield from self.run(marbles, marble, 1)

    def run(self, marbles: Marbles, marble: Marble, steps: int) -> Iterator[Marbles]:
        others, ends = marbles - {marble}, [marble]
        for _ in range(abs(steps)):
            ends = [to for end in ends for to in self.step(others, end, 1 if steps > 0 else -1)]
        return (self.land(others, end) for end in ends)

    def step(self, others: Marbles, marble: Marble, direction: int) -> Iterator[Marble]:
        seat, at = marble
        field = self.field(marble)
        if direction > 0 and (field is None or at == str(16 * seat)):
            depth = 1 if field is not None else int(at[1]) + 1
            if depth <= 4 and (seat, f"b{depth}") not in others:
                yield seat, f"b{depth}"
        if field is not None:
            ahead = (field + direction) % (16 * self.seats)
            if not any(other[1] == "s" and self.field(other) == ahead for other in others):
                yield seat, str(ahead)

    def land(self, others: Marbles, marble: Marble) -> Marbles:
        field = self.field(marble)
        return frozenset({o for o in others if field is None or self.field(o) != field} | {marble})

    def field(self, marble: Marble) -> int | None:
        seat, at = marble
        return 16 * seat if at == "s" else int(at) if at.isdigit() else None

    def team(self, seat: int) -> list[int]:
        """The seat, then its team-mates in playing order."""
        ahead = {"singles": [0], "pairs": [0, self.seats // 2], "trios": [0, 2, 4]}[self.teams]
        return [(seat + n) % self.seats for n in ahead]

    def done(self, marbles: Marbles, seat: int) -> bool:
        return all((seat, f"b{depth}") in marbles for depth in (1, 2, 3, 4))

    def colour(self, marbles: Marbles, seat: int) -> int:
        return next((n for n in self.team(seat) if not self.done(marbles, n)), seat)

    def text(self, marbles: Marbles) -> str:
        order = ["s", *map(str, range(16 * self.seats)), "b1", "b2", "b3", "b4"]
        return "/".join(
            ",".join(sorted((at for n, at in marbles if n == seat), key=order.index)) or "h"
            for seat in range(self.seats)
        )

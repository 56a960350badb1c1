"""Draws a player beside the board: name, team, cards in hand, and how far each dog has to go.

A label fills whatever region its layout gives it, with the fullest wording that fits.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.geometry import Region

from dog_engine.board import HOME, MARBLES, Place, in_barn, start_field
from dog_engine.dogs import Dog, Pack
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.story.places import on_track, steps_to_barn
from dog_tui.tui.drawing.board_layouts import LabelPlace
from dog_tui.tui.drawing.cell_grid import UPPER_HALF, CellGrid, Span, spans_width
from dog_tui.tui.drawing.dog_portraits import PORTRAIT, draw_portrait
from dog_tui.tui.drawing.empty_board import EmptyBoard, Hole
from dog_tui.tui.drawing.text_cells import cut, first_that_fits, width
from dog_tui.tui.style.palette import AUTO

_ROWS_WITH_CAPTION = MARBLES + 2  # A row above the name.
_FULL_ROSTER_WIDTH = 19
_SHORTEST_NAME = 4
_CARD, _MOST_CARDS = "▮", 6


class PlayerLabel(NamedTuple):
    cards: int
    status: Span  # Such as "you" or "away".
    awaited: bool  # The game waits for this player.
    open_hand: str = ""  # In a replay.
    team: tuple[str, ...] = ()  # Such as "your partner", from the longest wording to the shortest.
    caught: tuple[Dog, ...] = ()  # Since my last card.
    reaction: str = ""


class _Entry(NamedTuple):
    """A dog, or the kennel. With a row to itself, its two parts go to either end."""

    left: Sequence[Span]
    right: Sequence[Span]
    dogs: Sequence[Dog]  # Several share the right part, as marbles.

    @property
    def width(self) -> int:
        return spans_width([*self.left, *self.right])


def draw_player_label(
    grid: CellGrid, board: EmptyBoard, seat: int, label: PlayerLabel, pack: Pack
) -> None:
    region = board.label_region(seat)
    grid.fill(region, "felt")
    has_caption = region.height >= _ROWS_WITH_CAPTION
    caption, rest = region.split_horizontal(int(has_caption))
    bar, roster = rest.split_horizontal(1)
    hand = label.open_hand
    if has_caption:
        team = first_that_fits(region.width, *label.team or [""])
        if not label.reaction:  # The bubble takes this row, and may be shorter than its words.
            _draw_row(grid, caption, _hand(hand, region.width) if hand else Span(team, "faint"))
        label = label._replace(team=(), open_hand="")
    elif width(f"▸{board.marks.names[seat]} {hand}") > region.width and hand:
        roster, last = roster.split_horizontal(-1)
        _draw_row(grid, last, _hand(hand, region.width))
        label = label._replace(open_hand="")
    elif label.team and _dogs_listed(pack[seat], label) < roster.height:
        beside = f"{board.marks.names[seat]} {label.team[-1]} {_CARD * _MOST_CARDS}"
        if width(beside) > region.width - 2 * (not board.marks.palette.shaded):
            below, roster = roster.split_horizontal(1)
            _draw_row(grid, below, Span(first_that_fits(region.width, *label.team), "faint"))
            label = label._replace(team=())
    _draw_name(grid, board, bar, seat, label)
    if board.layout.labels is LabelPlace.INSIDE and not board.marks.palette.shaded:
        # With no felt around it, the text would run into the barn.
        is_right_of_barn = board.spot(Hole(start_field(seat))).x < region.x
        roster = roster.shrink((0, int(not is_right_of_barn), 0, int(is_right_of_barn)))
    _draw_roster(grid, roster, _rosters(board, seat, pack[seat], label.caught, region.width))
    if (
        board.is_large
        and board.layout.labels is LabelPlace.CORNERS
        and board.marks.palette.has_pictures
    ):
        _draw_kennel(grid, board, region, seat, pack)
    if label.reaction:
        _draw_reaction(grid, board, bar, label.reaction, is_above=has_caption)


def _dogs_listed(places: Sequence[Place], label: PlayerLabel) -> int:
    """The rows that a roster cannot spare. With no dog out, that is the kennel's."""
    caught = sum(places[dog.number] == HOME for dog in set(label.caught))
    return max(1, sum(map(on_track, places)) + caught)


def _draw_row(grid: CellGrid, row: Region, span: Span) -> None:
    grid.write(row.x, row.y, span, room=row.width)


def _hand(cards: str, columns: int) -> Span:
    return Span(first_that_fits(columns, cards, cards.replace(" ", "")))


def _draw_name(
    grid: CellGrid, board: EmptyBoard, bar: Region, seat: int, label: PlayerLabel
) -> None:
    """Where not all fits, the cards give way to a role, and a role to the name, unless urgent."""
    marks, status, shaded = board.marks, label.status, board.marks.palette.shaded
    left, right = ("", "") if shaded else marks.brackets(seat)
    left = "▸" * label.awaited + left
    room = bar.width - width(left + right)
    hand = label.open_hand or _CARD * label.cards
    notes = [status] if status.text else [Span(text, "faint") for text in label.team]
    forms = [(note, hand) for note in notes]
    if status.colour not in ("faint", "text"):
        forms.append((status, ""))
    else:
        forms += [(note, "") for note in notes if not label.open_hand]
        count = label.open_hand or (f"{label.cards}{_CARD}" if label.cards else "")
        forms += [(Span(""), hand), (Span(""), count)]

    def beside_name(form: tuple[Span, str]) -> int:
        return sum(width(text) + 1 for text in (form[0].text, form[1]) if text)

    whole = (form for form in forms if beside_name(form) + width(marks.names[seat]) <= room)
    note, hand = next(whole, forms[-1])
    name = cut(marks.names[seat], max(_SHORTEST_NAME, room - beside_name((note, hand))))
    spans = [marks.name(seat)._replace(text=f"{left}{name}{right}"), Span(" "), note]
    cards = Span(hand, "text" if label.open_hand else "faint")
    if label.awaited:
        grid.fill(bar, marks.colour(seat))
        spans, cards = [span._replace(colour=AUTO) for span in spans], Span(hand, AUTO)
    elif shaded:
        grid.fill(bar, marks.colour(seat, "bar"))
    grid.write(bar.x, bar.y, *spans, room=bar.width)
    grid.write(bar.right - width(hand), bar.y, cards)


def _rosters(
    board: EmptyBoard, seat: int, places: Sequence[Place], caught: Sequence[Dog], columns: int
) -> Iterator[list[_Entry]]:
    """From the fullest to the shortest. The short ones leave the barn to the board."""
    catalog, marks = board.catalog, board.marks
    place_of = {Dog(seat, number): place for number, place in enumerate(places)}
    left = {
        dog: steps_to_barn(marks.rules, seat, place)
        for dog, place in place_of.items()
        if on_track(place)
    }
    running = sorted(left, key=left.__getitem__)
    waiting = [dog for dog, place in place_of.items() if place == HOME]
    listed = [*running, *(dog for dog in waiting if dog in caught)]

    def where(dog: Dog, in_words: bool) -> list[Span]:
        if dog in left:
            before, _, after = catalog("screens.roster.to_go", steps="\n").partition("\n")
            steps = Span(str(left[dog]))
            return [Span(before, "faint"), steps, Span(after, "faint")] if in_words else [steps]
        if in_barn(place_of[dog]):
            return [Span(catalog("screens.roster.barn"), "homecoming")]
        if dog in caught:
            return [Span(catalog("screens.roster.caught") if in_words else "×", "catch")]
        return [Span(catalog("screens.roster.kennel"), "faint")]

    def named(in_words: bool) -> list[_Entry]:
        colour = marks.colour(seat, "text")
        return [
            _Entry([Span(f"{dog_name(dog)} ", colour)], where(dog, in_words), [dog])
            for dog in listed
        ]

    def kennel(word: str) -> list[_Entry]:
        marbles = [span for dog in waiting for span in marks.marble(dog)]
        return [_Entry([Span(word, "faint")], marbles, waiting)] if waiting else []

    if columns >= _FULL_ROSTER_WIDTH and board.layout.label_size.height > MARBLES:
        yield [
            _Entry(
                [
                    *marks.marble(dog, faded=place == HOME),
                    Span(f" {dog_name(dog)} ", "faint" if place == HOME else "text"),
                ],
                where(dog, in_words=True),
                [dog],
            )
            for dog, place in place_of.items()
        ]
    word = catalog("screens.roster.kennel")
    yield named(in_words=True) + kennel(word)
    yield named(in_words=True) + kennel("")
    yield named(in_words=True)
    yield named(in_words=False) + kennel("")
    yield named(in_words=False)
    yield named(in_words=False)[: len(running)]
    yield [_Entry(marks.marble(dog), where(dog, in_words=False), [dog]) for dog in listed]
    yield [
        _Entry([Span(marks.letter(dog), marks.colour(seat, "text"))], where(dog, False), [dog])
        for dog in listed
    ]


def _draw_roster(grid: CellGrid, region: Region, rosters: Iterator[list[_Entry]]) -> None:
    for entries in rosters:
        if any(entry.width > region.width for entry in entries):
            continue
        if len(entries) <= region.height > 1:
            for y, entry in enumerate(entries, region.y):
                _draw_entry(grid, Region(region.x, y, region.width, 1), entry)
            return
        for gap in (3, 2, 1):
            spots = _flowed(entries, region, gap)
            if all(map(region.contains_region, spots)):
                for spot, entry in zip(spots, entries, strict=True):
                    _draw_entry(grid, spot, entry)
                return


def _flowed(entries: Sequence[_Entry], region: Region, gap: int) -> list[Region]:
    spots, (x, y) = [], region.offset
    for entry in entries:
        if x + entry.width > region.right:
            x, y = region.x, y + 1
        spots.append(Region(x, y, entry.width, 1))
        x += entry.width + gap
    return spots


def _draw_entry(grid: CellGrid, row: Region, entry: _Entry) -> None:
    grid.write(row.x, row.y, *entry.left)
    grid.write(row.right - spans_width(entry.right), row.y, *entry.right)
    grid.add_target(row, entry.dogs[0])
    for from_right, dog in enumerate(reversed(entry.dogs[1:]), 1):
        grid.add_target(Region(row.right - 3 * from_right, row.y, 3, 1), dog)


def _draw_reaction(
    grid: CellGrid, board: EmptyBoard, bar: Region, text: str, is_above: bool
) -> None:
    """A speech bubble, with its tail towards the name."""
    text = cut(text, grid.width - 2)
    columns, y = width(text) + 2, bar.y - 1 if is_above else bar.y + 1
    x = max(0, min(bar.x + max(0, bar.width - columns) // 2, grid.width - columns))
    grid.write(x, y, Span(f" {text} ", "ink", "face", bold=True))
    under = ((at, grid.at(at, bar.y)) for at in range(x + 1, x + columns - 1))
    blank = (at for at, cell in under if cell and cell.character == " ")
    if board.marks.palette.has_pictures and (tail := next(blank, None)):
        grid.write(tail, bar.y, Span(UPPER_HALF if is_above else "▄", "face"))


def _draw_kennel(grid: CellGrid, board: EmptyBoard, label: Region, seat: int, pack: Pack) -> None:
    """A large board has room for the dogs that wait, between a label and the wood."""
    is_left, is_top = label.x < board.middle.x, label.y < board.middle.y
    left = label.x if is_left else label.right - MARBLES * PORTRAIT.width
    top = label.bottom + 1 if is_top else label.y - 1 - PORTRAIT.height
    for number in (number for number, place in enumerate(pack[seat]) if place == HOME):
        x, dog = left + number * PORTRAIT.width, Dog(seat, number)
        draw_portrait(grid, x, top, dog, board.marks.colour(seat))
        grid.add_target(Region(x, top, *PORTRAIT), dog)

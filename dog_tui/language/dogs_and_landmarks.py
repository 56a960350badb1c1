"""The dogs and the landmarks. They go by seat and field, so all screens at a table agree."""

from dog_engine.dogs import Dog
from dog_engine.variant import FIELDS_PER_SEAT

# No two share an initial, which is all that a marble has room for.
DOG_NAMES = (
    ("Asta", "Bello", "Cora", "Dino"),
    ("Emma", "Fido", "Gino", "Hasso"),
    ("Ida", "Joggi", "Kira", "Luna"),
    ("Momo", "Nero", "Otto", "Pina"),
    ("Quark", "Rex", "Senta", "Tasso"),
    ("Ursi", "Vroni", "Waldi", "Xaver"),
)
_FEMALE = frozenset(
    {"Asta", "Cora", "Emma", "Ida", "Kira", "Luna", "Momo", "Pina", "Senta", "Ursi", "Vroni"}
)

# Keys of the `farm` catalogue. Landmark `n` stands halfway from seat `n`'s gate to the next.
LANDMARKS = ("pond", "mill", "orchard", "woodpile", "hives", "chapel")


def dog_name(dog: Dog) -> str:
    return DOG_NAMES[dog.seat][dog.number]


def initial(dog: Dog) -> str:
    """As it is typed."""
    return dog_name(dog)[0].lower()


def dogs_at(seats: int) -> list[Dog]:
    return [Dog(seat, number) for seat in range(seats) for number in range(len(DOG_NAMES[seat]))]


def is_female(dog: Dog) -> bool:
    return dog_name(dog) in _FEMALE


def landmark_field(number: int) -> int:
    return number * FIELDS_PER_SEAT + FIELDS_PER_SEAT // 2

"""Adds finished games up: by person, by partnership, and the records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from dog_tui.history.game_facts import GameFacts, PlayerFacts


@dataclass
class Account:
    """The totals of one player, or of one partnership."""

    names: tuple[str, ...]
    only_bots: bool
    games: int = 0
    wins: int = 0
    streak: int = 0  # Wins since the last loss.
    best_streak: int = 0
    catches: int = 0
    caught: int = 0

    def add(self, members: Sequence[PlayerFacts], won: bool) -> None:
        self.games += 1
        self.wins += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.catches += sum(member.catches for member in members)
        self.caught += sum(member.caught for member in members)


class Feat(StrEnum):
    MOST_CATCHES = auto()  # In one game.
    MOST_CAUGHT = auto()
    QUICKEST_WIN = auto()  # In cards played at the table.
    LONGEST_GAME = auto()
    CLEAREST_WIN = auto()  # In dogs that the next best team still lacked.


@dataclass(frozen=True)
class BestFeat:
    feat: Feat
    value: int
    names: tuple[str, ...]
    when: datetime


@dataclass(frozen=True)
class Ledger:
    games: int
    players: list[Account]  # People before bots, and then by wins.
    partnerships: list[Account]  # Those with a person in them.
    records: list[BestFeat]  # Only people hold records.


def ledger_of(games: Sequence[GameFacts]) -> Ledger:
    """`games` are in the order in which they were played."""
    players: dict[object, Account] = {}
    partnerships: dict[object, Account] = {}
    records: dict[Feat, BestFeat] = {}
    for game in games:
        for team in game.teams:
            members, won = [game.players[seat] for seat in team], team == game.winners
            for member in members:
                _account(players, [member]).add([member], won)
            if len(members) > 1 and not all(member.is_bot for member in members):
                _account(partnerships, members).add(members, won)
        for feat in _feats(game):
            if feat.value and (feat.feat not in records or _beats(feat, records[feat.feat])):
                records[feat.feat] = feat
    in_order = [records[feat] for feat in Feat if feat in records]
    return Ledger(len(games), _ranked(players.values()), _ranked(partnerships.values()), in_order)


def _account(accounts: dict[object, Account], members: list[PlayerFacts]) -> Account:
    """`mia` and `Mia` are one person, under the latest spelling. A bot is never a person."""
    members = sorted(members, key=lambda member: (member.is_bot, member.name.casefold()))
    key = tuple((member.name.casefold(), member.is_bot) for member in members)
    account = accounts.setdefault(key, Account((), only_bots=members[0].is_bot))
    account.names = tuple(member.name for member in members)
    return account


def _ranked(accounts: Iterable[Account]) -> list[Account]:
    return sorted(accounts, key=lambda each: (each.only_bots, -each.wins, each.games, each.names))


def _feats(game: GameFacts) -> Iterator[BestFeat]:
    people = [player for player in game.players if not player.is_bot]
    for person in people:
        yield BestFeat(Feat.MOST_CATCHES, person.catches, (person.name,), game.ended)
        yield BestFeat(Feat.MOST_CAUGHT, person.caught, (person.name,), game.ended)
    if people:
        names = tuple(person.name for person in people)
        yield BestFeat(Feat.LONGEST_GAME, game.cards, names, game.ended)
    winners = [game.players[seat] for seat in game.winners]
    if not all(winner.is_bot for winner in winners):
        names = tuple(winner.name for winner in winners)
        *_, second, first = sorted(
            sum(game.players[seat].in_barn for seat in team) for team in game.teams
        )
        yield BestFeat(Feat.QUICKEST_WIN, game.cards, names, game.ended)
        yield BestFeat(Feat.CLEAREST_WIN, first - second, names, game.ended)


def _beats(feat: BestFeat, record: BestFeat) -> bool:
    fewer_is_better = feat.feat is Feat.QUICKEST_WIN
    return feat.value < record.value if fewer_is_better else feat.value > record.value

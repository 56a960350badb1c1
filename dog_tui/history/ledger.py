"""Adds finished games up: by person, by partnership, and the records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from dog_engine.record import Role
from dog_net.protocol.sanitize import name_key
from dog_tui.history.game_facts import GameFacts, PlayerFacts
from dog_tui.story.past import Score


class _Key(NamedTuple):
    """Across tables a player goes by name: `mia` and `Mia` are one, unless one is a bot."""

    is_bot: bool
    name: str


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
        winners = _by_player(game, game.winners)
        for key, hands in _by_player(game, range(len(game.players))).items():
            _account(players, {key: hands}).add(hands, key in winners)
        for team in game.teams:
            members = _by_player(game, team)
            seats = [hand for hands in members.values() for hand in hands]
            has_person = any(seat.role is Role.PERSON for seat in seats)
            if len(members) > 1 and len(seats) == len(team) and has_person:
                _account(partnerships, members).add(seats, team == game.winners)
        for feat in _feats(game):
            if feat.value and (feat.feat not in records or _beats(feat, records[feat.feat])):
                records[feat.feat] = feat
    in_order = [records[feat] for feat in Feat if feat in records]
    return Ledger(len(games), _ranked(players.values()), _ranked(partnerships.values()), in_order)


def score_with(games: Iterable[GameFacts], person: str, bot: str, together: bool) -> Score:
    """A person's games in one team with a bot, or else against it."""
    me, other, won, lost = _Key(False, name_key(person)), _Key(True, name_key(bot)), 0, 0
    for game in games:
        teams = {key: team for team in game.teams for key in _by_player(game, team)}
        if me in teams and other in teams and (teams[me] == teams[other]) == together:
            has_won = teams[me] == game.winners
            won += has_won
            lost += not has_won and (together or teams[other] == game.winners)
    return Score(won, lost)


def _by_player(game: GameFacts, seats: Iterable[int]) -> dict[_Key, list[PlayerFacts]]:
    """Two hands may be one person's, and a seat that a stand-in played is nobody's."""
    found: dict[_Key, list[PlayerFacts]] = {}
    for hand in (game.players[seat] for seat in seats):
        if hand.role is not Role.STAND_IN:
            found.setdefault(_Key(hand.role is Role.BOT, name_key(hand.name)), []).append(hand)
    return found


def _account(accounts: dict[object, Account], members: dict[_Key, list[PlayerFacts]]) -> Account:
    """It goes by the latest spelling of its names."""
    keys = tuple(sorted(members))
    account = accounts.setdefault(keys, Account((), only_bots=keys[0].is_bot))
    account.names = tuple(members[key][0].name for key in keys)
    return account


def _ranked(accounts: Iterable[Account]) -> list[Account]:
    return sorted(accounts, key=lambda each: (each.only_bots, -each.wins, each.games, each.names))


def _feats(game: GameFacts) -> Iterator[BestFeat]:
    people = [player for player in game.players if player.role is Role.PERSON]
    for person in people:
        yield BestFeat(Feat.MOST_CATCHES, person.catches, (person.name,), game.ended)
        yield BestFeat(Feat.MOST_CAUGHT, person.caught, (person.name,), game.ended)
    if people:
        names = tuple(dict.fromkeys(person.name for person in people))
        yield BestFeat(Feat.LONGEST_GAME, game.cards, names, game.ended)
    winners = [hands[0] for hands in _by_player(game, game.winners).values()]
    if any(winner.role is Role.PERSON for winner in winners):
        names = tuple(winner.name for winner in winners)
        *_, second, first = sorted(
            sum(game.players[seat].in_barn for seat in team) for team in game.teams
        )
        yield BestFeat(Feat.QUICKEST_WIN, game.cards, names, game.ended)
        yield BestFeat(Feat.CLEAREST_WIN, first - second, names, game.ended)


def _beats(feat: BestFeat, record: BestFeat) -> bool:
    fewer_is_better = feat.feat is Feat.QUICKEST_WIN
    return feat.value < record.value if fewer_is_better else feat.value > record.value

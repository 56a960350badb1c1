"""Parses the verbs about who hosts a table, and about its encryption."""

from dog_net.protocol.requests import SetEncryptedOnly
from dog_tui.commands import types as cmd
from dog_tui.commands.parse import VerbLine
from dog_tui.commands.vocabulary import Verb, switch_in


def host_command(line: VerbLine, language: str) -> cmd.Command | None:
    match line.verb:
        case Verb.TAKE_OVER:
            return cmd.TakeOver()
        case Verb.GIVE_WAY:
            return cmd.GiveWay()
        case Verb.HAND_ON:
            return cmd.LeaveTable(hand_on=True)
        case Verb.ENCRYPTION:
            return cmd.ShowEncryption()
        case Verb.ENCRYPTED_ONLY:
            return cmd.Send(SetEncryptedOnly(switch_in(line.rest, language) is not False))
    return None

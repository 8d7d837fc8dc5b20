"""The overtick-admin command."""

import argparse
import os
import sys
from pathlib import Path

from overtick.errors import UserError
from overtick.files.keys import known_key, load_identity, read_identity, remember_key, slot_key_path
from overtick.net.address import invited_key, parse_address
from overtick.net.identity import Identity, fingerprint
from overtick.text import CHAT_LENGTH_MAX, plain
from overtick.version import describe
from overtick_server.admin.console import ask
from overtick_server.entry import exit_status_of
from overtick_server.jobs import ERROR_PREFIX

KEY_FILE_VARIABLE = "OVERTICK_ADMIN_KEY_FILE"


def main() -> int:
    parser = _parser()
    arguments = parser.parse_args()
    if not arguments.show_key and not arguments.command:
        parser.error("give a server and a command, such as: overtick-admin localhost status")
    return exit_status_of("overtick-admin", lambda: print(_run(arguments)))


def _run(arguments: argparse.Namespace) -> str:
    identity = _identity(arguments.key_file, arguments.slot)
    if arguments.show_key:
        return identity.public.hex()
    name, *words = arguments.command
    line = " ".join([name, *(f'"{word}"' if " " in word and '"' not in word else word for word in words)])
    if len(line) > CHAT_LENGTH_MAX:
        raise UserError(f"The command is over the limit of {CHAT_LENGTH_MAX} characters.")
    server = parse_address(arguments.server)
    known = invited_key(arguments.server) or (None if arguments.trust_new_key else known_key(server))
    answer, key = ask(server, identity, known, plain(line, CHAT_LENGTH_MAX) or "help")
    if key not in (known, identity.public):
        print(f"Trusting the server's key {fingerprint(key)} from now on.", file=sys.stderr)
        try:
            remember_key(server, key)
        except UserError as error:
            print(error, file=sys.stderr)
    # The server may be anyone's, and this goes to a terminal.
    answer = "".join(character for character in answer if character.isprintable() or character == "\n")
    if answer.startswith(ERROR_PREFIX):
        raise UserError(answer.removeprefix(ERROR_PREFIX))
    return answer


def _identity(key_file: str | None, slot: int) -> Identity:
    identity = read_identity(Path(key_file)) if key_file else load_identity(slot_key_path(slot))
    if identity is None:
        raise UserError(f"There is no key file {key_file}.")
    return identity


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="overtick-admin",
        description="Runs one command on an Overtick server that lists your key among its admins.",
        epilog="Commands: help, status, say, kick, ban, unban, bans, mute, unmute, map, maps, mode, bots, "
        "restart, reload.",
    )
    add = parser.add_argument
    add("--version", action="version", version=f"%(prog)s {describe()}")
    add("--show-key", action="store_true", help="print your public key, and exit")
    add("--slot", type=int, choices=(1, 2, 3), default=1, help="whose key to use (default: 1)")
    key_help = f"use this key instead, as does {KEY_FILE_VARIABLE}; a server's own key is always its admin"
    add("--key-file", metavar="FILE", default=os.environ.get(KEY_FILE_VARIABLE), help=key_help)
    add("--trust-new-key", action="store_true", help="accept that the server's key has changed")
    add("server", metavar="HOST[:PORT]", nargs="?")
    add("command", metavar="COMMAND", nargs=argparse.REMAINDER)
    return parser

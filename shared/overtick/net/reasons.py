"""Disconnect reasons, and the reasons for which a datagram is ignored."""

from enum import IntEnum, StrEnum


class Reason(IntEnum):
    """Why a connection was closed. These numbers are sent on the wire."""

    LEFT = 0
    FULL = 1
    PASSWORD = 2
    BANNED = 3
    VERSION = 4
    KICKED = 5
    REPLACED = 6
    SHUTDOWN = 7
    TIMEOUT = 8
    PROTOCOL = 9
    FLOOD = 10
    NO_ANSWER = 11


EXPLANATIONS = {
    Reason.LEFT: "The connection was closed.",
    Reason.FULL: "The server is full.",
    Reason.PASSWORD: "The server needs a password, and this one is missing or wrong.",
    Reason.BANNED: "You are banned from this server.",
    Reason.VERSION: "The server runs another version of Overtick.",
    Reason.KICKED: "You were removed from the server.",
    Reason.REPLACED: "You joined this server again from somewhere else.",
    Reason.SHUTDOWN: "The server has shut down.",
    Reason.TIMEOUT: "The connection timed out.",
    Reason.PROTOCOL: "The connection carried a message that makes no sense.",
    Reason.FLOOD: "The connection carried too much, too fast.",
    Reason.NO_ANSWER: "No answer from the server. Check its address, that it runs, and its firewall.",
}


class Rejection(StrEnum):
    MALFORMED = "malformed"
    VERSION = "version"
    UNKNOWN = "unknown"
    FORGED = "forged"
    REPLAYED = "replayed"
    RATE = "rate"

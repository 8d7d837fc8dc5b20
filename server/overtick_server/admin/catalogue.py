"""Our own plug-ins. Their hooks run in this order, and before those of any other."""

from overtick_server.admin.administration import Administration
from overtick_server.admin.ban_commands import BanCommands
from overtick_server.admin.chat_limiter import ChatLimiter
from overtick_server.admin.commands import ServerCommands
from overtick_server.admin.idle_kicker import IdleKicker
from overtick_server.admin.ping_limiter import PingLimiter
from overtick_server.admin.places import Places
from overtick_server.admin.team_commands import TeamCommands
from overtick_server.admin.votes import VoteManager
from overtick_server.plugins import Plugin


def own_plugins(admin: Administration) -> dict[str, Plugin]:
    """No other plug-in can have a name with a dot."""
    chat = ChatLimiter(admin)
    return {
        "overtick.server": ServerCommands(admin),
        "overtick.chat": chat,
        "overtick.votes": VoteManager(admin, chat),
        "overtick.bans": BanCommands(admin),
        "overtick.teams": TeamCommands(admin),
        "overtick.places": Places(admin),
        "overtick.idle": IdleKicker(admin),
        "overtick.ping": PingLimiter(admin),
    }

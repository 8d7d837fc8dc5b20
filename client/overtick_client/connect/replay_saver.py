"""Saves the recordings that are fetched from a server."""

from pathlib import Path

from overtick.files.atomic import write_atomically
from overtick.files.replays import own_replays_folder, trim
from overtick_client.match_view import ChatLine
from overtick_client.play.session import Session
from overtick_client.profile.profiles import Profiles


def save_replay(session: Session, profiles: Profiles) -> Path | None:
    """Returns the file of the offered replay, once there is one, and then forgets the offer.

    The player's own server has written that file already, except in a browser, where it is fetched unasked.
    """
    replay = session.replay
    if replay is None or not (session.is_private or replay.is_wanted):
        return None
    path = own_replays_folder() / replay.name
    try:
        if not path.exists():
            session.fetch_replay()
            if replay.progress < 1:
                return None
            write_atomically(path, bytes(replay.content))
            trim(path, profiles.current.settings.value.replays.limit_mb << 20)
        elif replay.is_wanted and replay.progress < 1:
            return None
    except OSError as error:
        session.replay = None
        profiles.report(f"Cannot save the replay in {path.parent}: {error.strerror}.")
        return None
    session.replay = None
    if not session.is_private:
        session.chat.append(
            ChatLine(session.heard_s, 0, "", "The replay is saved, under Replays in the menu.", False)
        )
    return path

"""What a viewer can do to a replay. These keys are not rebound, as they mean nothing in a match."""

from enum import Enum


class ReplayCommand(Enum):
    """Each has its label, its key, its gamepad's button, and its direction."""

    PAUSE = "Pause", "space", "pad_a", 0
    BACK = "Back 5 s", "left", "pad_left", -1
    FORWARD = "On 5 s", "right", "pad_right", 1
    SLOWER = "Slower", "down", "pad_down", -1
    FASTER = "Faster", "up", "pad_up", 1
    TICK_BACK = "Tick back", "comma", "pad_left_stick", -1
    TICK_FORWARD = "Tick on", "period", "pad_right_stick", 1
    CAMERA = "Camera", "c", "pad_y", 0
    LAST_PLAYER = "Last player", "b", "pad_left_shoulder", -1
    NEXT_PLAYER = "Next player", "n", "pad_right_shoulder", 1
    LAST_MARK = "Last kill", "j", "", -1
    NEXT_MARK = "Next kill", "k", "pad_right_trigger", 1
    WALLS = "X-ray", "x", "pad_x", 0

    def __init__(self, label: str, key: str, button: str, step: int) -> None:
        self.label, self.key, self.button, self.step = label, key, button, step


def command_for(control: str) -> ReplayCommand | None:
    return next((command for command in ReplayCommand if control in (command.key, command.button)), None)

"""Key bindings: the player's actions, and the controls that are bound to each."""

from enum import StrEnum, auto
from typing import Annotated

from overtick.files.typed import OneOf
from overtick_client.platform.controls import BINDABLE


class Action(StrEnum):
    FORWARD = auto()
    BACK = auto()
    LEFT = auto()
    RIGHT = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    JUMP = auto()
    CROUCH = auto()
    FIRE = auto()
    ZOOM = auto()
    NEXT_WEAPON = auto()
    PREVIOUS_WEAPON = auto()
    WEAPON_1 = auto()
    WEAPON_2 = auto()
    WEAPON_3 = auto()
    WEAPON_4 = auto()
    WEAPON_5 = auto()
    WEAPON_6 = auto()
    WEAPON_7 = auto()
    WEAPON_8 = auto()
    SCORES = auto()
    CHAT = auto()
    TEAM_CHAT = auto()
    PING = auto()
    ORDER_ATTACK = auto()
    ORDER_DEFEND = auto()
    ORDER_FOLLOW = auto()
    READY = auto()
    VOTE_YES = auto()
    VOTE_NO = auto()


WEAPON_ACTIONS = tuple(Action(f"weapon_{number}") for number in range(1, 9))

Bindings = dict[Action, list[Annotated[str, OneOf(BINDABLE)]]]


def default_bindings() -> Bindings:
    return {
        Action.FORWARD: ["w", "up"],
        Action.BACK: ["s", "down"],
        Action.LEFT: ["a", "left"],
        Action.RIGHT: ["d", "right"],
        Action.TURN_LEFT: ["q"],
        Action.TURN_RIGHT: ["e"],
        Action.JUMP: ["space", "pad_a"],
        Action.CROUCH: ["lctrl", "c", "pad_b"],
        Action.FIRE: ["mouse_left", "pad_right_trigger"],
        Action.ZOOM: ["mouse_right", "pad_left_trigger"],
        Action.NEXT_WEAPON: ["wheel_up", "pad_right_shoulder"],
        Action.PREVIOUS_WEAPON: ["wheel_down", "pad_left_shoulder"],
        **{action: [str(number)] for number, action in enumerate(WEAPON_ACTIONS, 1)},
        Action.SCORES: ["tab", "pad_back"],
        Action.CHAT: ["t"],
        Action.TEAM_CHAT: ["y"],
        Action.PING: ["g", "mouse_middle", "pad_right_stick"],
        Action.ORDER_ATTACK: ["z", "pad_right"],
        Action.ORDER_DEFEND: ["x", "pad_left"],
        Action.ORDER_FOLLOW: ["v", "pad_x"],
        Action.READY: ["r", "pad_y"],
        Action.VOTE_YES: ["f3", "pad_up"],
        Action.VOTE_NO: ["f4", "pad_down"],
    }


def actions_of(bindings: Bindings, control: str) -> list[Action]:
    return [action for action, controls in bindings.items() if control in controls]


def bind(bindings: Bindings, action: Action, control: str, replacing: str | None = None) -> None:
    """Binds a control to an action, in place of `replacing`, and unbinds it from any other action."""
    wanted = [control if old == replacing else old for old in bindings[action]]
    for controls in bindings.values():
        controls[:] = [old for old in controls if old != control]
    bindings[action] = list(dict.fromkeys([*wanted, control]))


def with_defaults(bindings: Bindings) -> Bindings:
    """Fills in the actions that a file leaves out, with those of their default controls that are free."""
    taken = {control for controls in bindings.values() for control in controls}
    return {
        action: bindings.get(action, [control for control in defaults if control not in taken])
        for action, defaults in default_bindings().items()
    }

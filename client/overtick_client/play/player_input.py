"""Input sampling: turns input events into view angles, and into the `Intent` for the next tick."""

from math import hypot

from overtick.geom.vec import Vec3
from overtick.sim.components import Inventory
from overtick.sim.weapons import WEAPONS, usable
from overtick_client.platform import events
from overtick_client.play.intent import AimSample, Intent
from overtick_client.play.live_match import LiveMatch
from overtick_client.profile.bindings import WEAPON_ACTIONS, Action, actions_of
from overtick_client.profile.settings import LookSettings, Settings

KEY_TURN_DEGREES_PER_S = 140.0
PITCH_MAX = 89.0
# The server skips a command that arrives too late, so a weapon choice is repeated for this many ticks.
CHOICE_TICKS = 64
_WEAPON_STEPS = {Action.NEXT_WEAPON: 1, Action.PREVIOUS_WEAPON: -1}


class PlayerInput:
    """Collects events until the loop samples them. The loop calls `end_tick` once a tick has used them."""

    def __init__(self) -> None:
        self.yaw = 0.0
        self.pitch = 0.0
        self.magnification = 1.0  # A zoomed view turns more slowly, so that aim feels the same.
        self._held: dict[str, list[Action]] = {}  # The actions of each control that is down.
        self._taps: list[Action] = []  # Pressed since the last tick, though perhaps released again.
        self._axes: dict[str, float] = {}
        self._counts = (0, 0)  # Mouse motion not yet applied to the view angles.
        self._click: AimSample | None = None  # What was on screen when fire was pressed.
        self._choice = 0
        self._choice_ticks = 0  # For how many more ticks the weapon choice is repeated.

    def move_mouse(self, counts: tuple[int, int]) -> None:
        self._counts = (self._counts[0] + counts[0], self._counts[1] + counts[1])

    def press(
        self, event: events.InputEvent, settings: Settings, match: LiveMatch | None, eye: Vec3 | None
    ) -> list[Action]:
        """Takes a key, button or stick event, and returns the actions that it starts.

        `eye` is the camera of the frame on screen, from which a shot is aimed.
        """
        if isinstance(event, events.StickEvent):
            self._axes[event.axis] = event.value
        control = events.pressed_control(event)
        if not control or control in self._held:
            return []
        actions = self._held[control] = actions_of(settings.keys, control)
        self._taps += actions
        if Action.FIRE in actions and self._click is None and match:
            # Events come in order, so this includes the motion before the click and none after it.
            self._click = match.sample_aim(*self._turned_by_mouse(settings.look), eye)
        return actions

    def handle_release(self, event: events.InputEvent) -> None:
        match event:
            case events.FocusEvent(focused=False) | events.PadRemovedEvent():
                self.release_all()
            case events.ButtonEvent(control, down=False):
                self._held.pop(control, None)

    def is_held(self, action: Action) -> bool:
        return any(action in actions for actions in self._held.values())

    def forget(self, control: str) -> None:
        """Treats a control that is down as released."""
        self._held.pop(control, None)
        self._taps.clear()

    def movement(self, look: LookSettings) -> tuple[float, float]:
        """Returns the wish to go forward and to the right, from the keys and the stick."""
        active, (right, back) = self._active(), self._stick("left", look)
        forward = (Action.FORWARD in active) - (Action.BACK in active) - back
        return forward, (Action.RIGHT in active) - (Action.LEFT in active) + right

    def release_all(self) -> None:
        self._held.clear()
        self._axes.clear()
        self._counts = (0, 0)
        self.end_tick()

    def end_tick(self) -> None:
        self._taps.clear()
        self._click = None
        self._choice_ticks = max(self._choice_ticks - 1, 0)

    def sample_look(self, look: LookSettings, frame_s: float) -> None:
        """Updates the view angles. The mouse turns them by distance, and sticks and keys by time."""
        yaw, pitch = self._turned_by_mouse(look)
        self._counts = (0, 0)
        right, down = self._stick("right", look)
        # Squaring the stick's deflection allows fine aim near its centre.
        degrees = hypot(right, down) * look.stick_degrees_per_s * frame_s * self._zoom_factor(look)
        keys = self.is_held(Action.TURN_LEFT) - self.is_held(Action.TURN_RIGHT)
        yaw += keys * KEY_TURN_DEGREES_PER_S * frame_s
        self.yaw, self.pitch = _turned(yaw, pitch, right * degrees, down * degrees, look)

    def sample_keys(self, match: LiveMatch, look: LookSettings, eye: Vec3 | None) -> Intent:
        """Returns the intent. A click aims as the screen was at the click, and held fire as it is now."""
        active, (forward, side) = self._active(), self.movement(look)
        fire = Action.FIRE in active
        if (choice := _chosen_weapon(self._taps, match.inventory)) is not None:
            self._choice, self._choice_ticks = choice, CHOICE_TICKS
        return Intent(
            forward=forward,
            side=side,
            jump=Action.JUMP in active,
            crouch=Action.CROUCH in active,
            fire=fire,
            select=self._choice if self._choice_ticks else None,
            aim_sample=(self._click or match.sample_aim(self.yaw, self.pitch, eye)) if fire else None,
        )

    def _active(self) -> set[Action]:
        return {*self._taps, *(action for actions in self._held.values() for action in actions)}

    def _turned_by_mouse(self, look: LookSettings) -> tuple[float, float]:
        degrees = look.degrees_per_count * self._zoom_factor(look)
        return _turned(self.yaw, self.pitch, self._counts[0] * degrees, self._counts[1] * degrees, look)

    def _zoom_factor(self, look: LookSettings) -> float:
        """The player's own factor comes in as the scope zooms."""
        zoomed = min(self.magnification - 1.0, 1.0)
        return (1.0 + (look.zoom_sensitivity - 1.0) * zoomed) / self.magnification

    def _stick(self, side: str, look: LookSettings) -> tuple[float, float]:
        """Returns a stick's deflection, right and down: 0 at the edge of a round dead zone, and at most 1."""
        x, y = self._axes.get(f"{side}_x", 0.0), self._axes.get(f"{side}_y", 0.0)
        length = hypot(x, y)
        if length <= look.stick_dead_zone:
            return 0.0, 0.0
        scale = (min(length, 1.0) - look.stick_dead_zone) / (1.0 - look.stick_dead_zone) / length
        return x * scale, y * scale


def _turned(yaw: float, pitch: float, right: float, down: float, look: LookSettings) -> tuple[float, float]:
    pitch += down if look.invert else -down
    return (yaw - right) % 360.0, max(-PITCH_MAX, min(PITCH_MAX, pitch))


def _chosen_weapon(taps: list[Action], inventory: Inventory) -> int | None:
    """Returns the weapon that the taps choose. Each wheel notch counts, and skips unusable weapons."""
    weapon = inventory.weapon
    for action in taps:
        if action in WEAPON_ACTIONS:
            weapon = WEAPON_ACTIONS.index(action)
        elif step := _WEAPON_STEPS.get(action):
            ring = [(weapon + step * turn) % len(WEAPONS) for turn in range(1, len(WEAPONS))]
            weapon = next((each for each in ring if usable(inventory, each)), weapon)
    return weapon if any(tap in WEAPON_ACTIONS or tap in _WEAPON_STEPS for tap in taps) else None

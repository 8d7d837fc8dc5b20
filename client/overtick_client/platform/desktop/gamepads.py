"""Gamepad hot-plugging: opens each gamepad as it arrives, so that SDL reports its buttons and sticks."""

import logging

import pygame
from pygame._sdl2 import controller

log = logging.getLogger(__name__)


class Gamepads:
    def __init__(self) -> None:
        self._open: list[controller.Controller] = []
        try:
            controller.init()
        except pygame.error as error:
            log.warning("Playing without gamepads: %s", error)

    def handle(self, event: pygame.Event) -> None:
        """SDL announces the pads that were there from the start in the same way as later ones."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            try:
                self._open.append(controller.Controller(event.device_index))
            except pygame.error as error:
                log.warning("Cannot use a gamepad: %s", error)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open = [pad for pad in self._open if pad.attached()]

    def release(self) -> None:
        self._open.clear()
        controller.quit()

"""The entity-component registry: entities are ids, and each type of component has one store."""

from typing import Any, Final, TypeVar

Component = TypeVar("Component")

# Both ends derive the ids of what they share, so an id never has to be agreed on.
MATCH: Final = 0  # The match itself; as something hit or stood on, the level.
ACTOR_MAX: Final = 255  # Players count up from 1, and creatures down from here.
FIRST_PLACED: Final = 256  # A map entity's id is this plus its index in the map.
FIRST_PROJECTILE: Final = 1 << 16
FIRST_PRIVATE: Final = 1 << 20  # Ids from here on are known to one end alone.


class Registry:
    """One store for each type of component."""

    def __init__(self) -> None:
        self._stores: dict[type, dict[int, Any]] = {}
        self._next_entity = FIRST_PRIVATE

    def create(self, *components: object) -> int:
        entity = self._next_entity
        self._next_entity += 1
        for component in components:
            self.add(entity, component)
        return entity

    def add(self, entity: int, component: object) -> None:
        self.store(type(component))[entity] = component

    def destroy(self, entity: int) -> None:
        for store in self._stores.values():
            store.pop(entity, None)

    def store(self, kind: type[Component]) -> dict[int, Component]:
        """The live components of one type, by entity. It is the same dict every time, so it may be kept."""
        return self._stores.setdefault(kind, {})

    def entities(self) -> list[int]:
        return sorted({entity for store in self._stores.values() for entity in store})

    def components(self, entity: int) -> list[object]:
        return [store[entity] for store in self._stores.values() if entity in store]

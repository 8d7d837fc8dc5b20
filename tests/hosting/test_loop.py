import asyncio
from types import SimpleNamespace

from harness.hosting import Hosted
from overtick_server.io.tick_loop import TickLoop


def test_stopping_just_as_the_last_tick_is_due_raises_nothing():
    loop = TickLoop(Hosted().server, SimpleNamespace(drain=list, send=None, received_bytes=0, sent_bytes=0))
    errors = []

    async def stop_as_the_tick_is_due():
        events = asyncio.get_running_loop()
        events.set_exception_handler(lambda _, context: errors.append(context))
        events.time = lambda: 0.0
        playing = asyncio.create_task(loop._tick_while_awake())
        await asyncio.sleep(0)
        events.time = lambda: 1.0
        await asyncio.sleep(0)  # This resumes in the turn that runs the timer, and before it.
        playing.cancel()
        await asyncio.wait([playing])

    asyncio.run(stop_as_the_tick_is_due())
    assert errors == []

import gc
import sys

import moderngl
import pytest

from harness.pictures import HEIGHT, WIDTH
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.render.renderer import Renderer


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    """One for all these tests, as a renderer outlives a test and fills the cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OVERTICK_HOME", str(tmp_path_factory.getbasetemp() / "render"))
        yield


@pytest.fixture(scope="module")
def renderer(home):
    """The real one, with no window."""
    gc.collect()  # An earlier context's garbage would delete this one's objects by their numbers.
    ctx = moderngl.create_context(standalone=True, **({"backend": "egl"} if sys.platform == "linux" else {}))
    target = ctx.simple_framebuffer((WIDTH, HEIGHT))
    target.use()
    renderer = Renderer(DESKTOP.start_subprogram, (WIDTH, HEIGHT), ctx=ctx)
    yield renderer
    renderer.release()
    ctx.gc_mode = None
    ctx.release()


@pytest.fixture
def no_bake(monkeypatch):
    """A bake that landed between two pictures would make them differ."""
    monkeypatch.setattr("overtick_client.render.renderer.BakeJob", lambda *_: None)

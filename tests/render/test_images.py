"""The desktop's and the browser's ways to decode a picture."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from harness.packs import picture
from overtick_client import images
from overtick_client.images import ImageDecoder


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("TGA", "RGBA", {}),
        ("TGA", "RGB", {"rle": True, "orientation": 1}),
        ("JPEG", "RGB", {"subsampling": 0}),
        ("JPEG", "L", {"progressive": True}),
        ("PNG", "P", {}),
    ],
)
@pytest.mark.parametrize("size", [(16, 8), (64, 64), (128, 100)])
def test_a_browser_sees_what_the_desktop_does(kind, mode, options, size):
    across, down = (Image.linear_gradient("L").rotate(angle).resize(size) for angle in (90, 0))
    original = Image.merge("RGBA", [across, down, across, down])
    (original if mode == "RGBA" else original.convert("RGB").convert(mode, dither=0)).save(
        file := BytesIO(), kind, **options
    )

    desktop, browser = (ImageDecoder((64, 64), each).decode(file.getvalue()) for each in (False, True))

    assert desktop[0] == browser[0] == size
    assert np.abs(desktop[1].astype(int) - browser[1]).mean() < 1.5


@pytest.mark.parametrize("in_browser", [False, True])
def test_a_damaged_picture_one_too_wide_and_those_past_the_total_are_refused(in_browser, monkeypatch):
    monkeypatch.setattr(images, "PIXELS_MAX", 10_000)
    decoder, square = ImageDecoder((4, 4), in_browser), picture((255, 0, 0), size=(72, 72))
    with pytest.raises(ValueError, match="image"):
        decoder.decode(b"not a picture")
    with pytest.raises(ValueError, match="4096 pixels a side"):
        decoder.decode(picture((0, 0, 0), size=(4097, 1)))
    assert decoder.decode(square)[1][0, 0].tolist() == [255, 0, 0, 255]
    with pytest.raises(ValueError, match="10,000 in all"):
        decoder.decode(square)

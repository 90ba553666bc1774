"""The files that make the site installable as an app. Their names are the same in each release."""

import io
import json

from PIL import Image, ImageDraw

from pyml_site.bundler import ASSETS
from pyml_site.packs import Files

ICON_SIZES = (192, 512)
BACKGROUND_COLOR = "#f6f5f1"


def make_web_app_files() -> Files:
    manifest = {
        "name": "pyml",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": BACKGROUND_COLOR,
        "theme_color": BACKGROUND_COLOR,
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
            for size in ICON_SIZES
        ],
    }
    return {
        "manifest.json": json.dumps(manifest).encode(),
        "service-worker.js": (ASSETS / "service-worker.js").read_bytes(),
        **{f"icon-{size}.png": _render_icon(size) for size in ICON_SIZES},
    }


def _render_icon(size: int) -> bytes:
    """Return a PNG icon of `size` x `size` pixels, with a margin for a launcher's mask."""
    image = Image.new("RGB", (1024, 1024), BACKGROUND_COLOR)
    draw = ImageDraw.Draw(image)
    draw.ellipse((250, 250, 550, 550), fill="#1d6bd1")
    draw.polygon([(590, 420), (780, 750), (400, 750)], fill="#d63c2f")
    file = io.BytesIO()
    image.resize((size, size), Image.Resampling.BOX).quantize(32).save(file, "png")
    return file.getvalue()

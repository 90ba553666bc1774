"""Takes screenshots of labs at three sizes: python tests/screenshots.py roc 'iris?stage=test'"""

import argparse
import re
from pathlib import Path

from playwright.sync_api import sync_playwright

from pyml_site.site import build_site
from support.browser import launch_chromium, wait_until_idle
from support.server import Server

SCREENS = {"projector": (1280, 720), "tablet": (1024, 768), "phone": (390, 844)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("addresses", nargs="+", help="what follows #/; '' is the start page")
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=list(SCREENS))
    parser.add_argument("--themes", nargs="+", choices=["light", "dark"], default=["light"])
    parser.add_argument("--lang", default="de")
    parser.add_argument("--whole", action="store_true", help="with lesson and code")
    parser.add_argument("--out", type=Path, default=Path("screenshots"))
    options = parser.parse_args()
    labs = [route.partition("?")[0] for route in options.addresses]
    with (
        Server(build_site(labs if all(labs) else [], is_local=True)) as server,
        sync_playwright() as playwright,
    ):
        page = launch_chromium(playwright).new_page(locale=options.lang)
        page.on("pageerror", lambda error: print("error:", error))
        page.on("console", lambda line: line.type == "error" and print("console:", line.text))
        for route, lab in zip(options.addresses, labs, strict=True):
            page.goto(f"{server.url}#/{route}")
            if lab:
                page.wait_for_selector(f"html[data-lab={lab}] .stage")
                wait_until_idle(page)
            for screen in options.screens:
                for theme in options.themes:
                    name = re.sub(r"\W+", "-", f"{route[:60] or 'start'} {screen} {theme}")
                    take_screenshot(page, screen, theme, options.out / f"{name}.png", options.whole)


def take_screenshot(page, screen, theme, file, is_full_page):
    width, height = SCREENS[screen]
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=theme)
    page.wait_for_timeout(400)
    fold = page.locator(".fold")
    if not is_full_page and fold.count():
        height = max(height, fold.bounding_box()["y"] + fold.bounding_box()["height"] + 8)
    clip = None if is_full_page else {"x": 0, "y": 0, "width": width, "height": height}
    page.screenshot(path=file, full_page=True, clip=clip)
    print(file, f"{width}x{round(height)}")


if __name__ == "__main__":
    main()

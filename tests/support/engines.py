"""Launch Firefox and WebKit through Selenium. build/dev.py documents their installation."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

os.environ["SE_AVOID_STATS"] = "true"


def find_executable(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is missing; see the test requirements in docs/development.md"
    return path


@contextmanager
def launch_firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    if binary := shutil.which("firefox-esr"):
        options.binary_location = binary
    # If `driver_path` is None, Selenium downloads a driver.
    driver_path = shutil.which("geckodriver", path=Path(sys.prefix, "geckodriver", "bin"))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver_path)) as driver:
        yield driver


@contextmanager
def launch_webkit():
    if sys.platform == "darwin":
        with webdriver.Safari() as driver:
            yield driver
        return
    with _start_xvfb() as display:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk*/MiniBrowser")))
        options.add_argument("--automation")
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(find_executable("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield driver


@contextmanager
def _start_xvfb():
    command = [find_executable("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()

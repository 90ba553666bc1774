"""The Jupyter widget: an iframe with the lab, whose requests the kernel handles."""

import traceback
from collections import defaultdict
from typing import Any

from anywidget import AnyWidget
from traitlets import Unicode

from pyml.bridge import Bridge
from pyml.lab import Run
from pyml.notebook import FRONT
from pyml.notebook.page import build_page


class LabWidget(AnyWidget):
    _esm = (FRONT / "widget.js").read_text("utf-8")
    title = Unicode().tag(sync=True)
    page = Unicode().tag(sync=True)

    def __init__(self, run: Run) -> None:
        super().__init__(title=run.lab.read_texts("en")["title"], page=build_page(run))
        # One per iframe, since a bridge omits data that it has already sent.
        self._bridges: dict[str, Bridge] = defaultdict(Bridge)
        self.on_msg(self._handle_request)

    def _handle_request(
        self, _: object, request: dict[str, Any], buffers: list[memoryview]
    ) -> None:
        frame = request["frame"]
        if "message" not in request:
            self._bridges.pop(frame, None)
            return
        try:
            message, blob = self._bridges[frame].handle(request["message"], b"".join(buffers))
        except Exception, KeyboardInterrupt:  # Without a response, the iframe would hang.
            self.send({"frame": frame, "traceback": traceback.format_exc()})
        else:
            self.send({"frame": frame, "message": message}, [blob] if blob else [])

"""Read the `.result` of the run that a page displays."""

import json

from support.browser import wait_until_idle

# An init script. It adds `result: true` to each request and records the last one's responses.
RECORD_RESULTS = """{
  window.results = [];
  const { postMessage } = MessagePort.prototype;
  const record = ({ data }) => data.result?.message && results.push(data.result.message);
  MessagePort.prototype.postMessage = function (call, ...rest) {
    if (call?.operation === "ask") {
      call.options.message = JSON.stringify({ ...JSON.parse(call.options.message), result: true });
      results.length = 0;
      this.addEventListener("message", record);
    }
    return postMessage.call(this, call, ...rest);
  };
}"""
DESKTOP_TOLERANCE = {"rel": 1e-6, "abs": 1e-9}  # As docs/python.md states it.


def read_result(page):
    wait_until_idle(page)
    return json.loads(page.evaluate("results.at(-1)"))["result"]

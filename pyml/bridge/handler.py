"""Dispatches the page's requests: for a scene, an action or an export."""

from typing import Any

from pyml.bridge.encoding import RequestDecoder, encode_response
from pyml.bridge.responses import SLICE_SECONDS, build_download, build_response, run_action
from pyml.editing import Edits, load_edited_runner
from pyml.errors import InputError
from pyml.execution.cache import is_equal
from pyml.lab import Values
from pyml.registry import find_lab
from pyml.runner import Runner, get_runner
from pyml.scene import Text


class Bridge:
    """Serves one page. It omits data that it has sent before, so pages cannot share one."""

    def __init__(self) -> None:
        self._decoder = RequestDecoder()
        self._sent_derived_values: dict[str, Values] = {}
        self._edited_runner: tuple[Any, Runner] | None = None

    def handle(self, message: str, blob: bytes) -> tuple[str, bytes]:
        """Return the encoded response. Only errors that the user did not cause are raised."""
        request = self._decoder.decode(message, blob)
        try:
            return encode_response(_export(request) if "export" in request else self._run(request))
        except InputError as error:
            text = Text(error.key, **error.details)
            return encode_response({"input_error": text, "name": error.details.get("name")})
        except BaseException as error:
            if "export" in request or (edits := _get_edits(request.get("code", {}))) == Edits():
                raise
            from pyml.execution.code_errors import explain_error

            sources = edits.get_sources(find_lab(request["lab"]))
            return encode_response({"code_error": explain_error(error, sources)})

    def _run(self, request: Values) -> dict[str, Any]:
        runner = get_runner(request["lab"])
        lab, values, code = runner.lab, request["values"], request.get("code", {})
        if (edits := _get_edits(code)) != Edits():
            # `code` also counts the presses of Run, so each press gets an empty cache.
            if self._edited_runner is None or self._edited_runner[0] != (lab.id, code):
                edited = Runner(lab) if lab.program else load_edited_runner(lab.id, edits)
                self._edited_runner = (lab.id, code), edited
            runner = self._edited_runner[1]
            values = values | {lab.program: edits.experiment} if lab.program else values
        if "action" in request:
            return run_action(runner, values, request["action"], request.get("language", "en"))
        seconds = 0 if request.get("is_stopped") else SLICE_SECONDS
        run = runner.run(values, seconds, request.get("is_interactive", False), lazy=True)
        response = self._omit_sent_values(lab.id, build_response(run))
        return response | {"result": run.result} if request.get("result") else response

    def _omit_sent_values(self, lab_id: str, response: dict[str, Any]) -> dict[str, Any]:
        """Replace each derived value that the lab's previous response had too with None."""
        previous = self._sent_derived_values.get(lab_id, {})
        self._sent_derived_values[lab_id] = response["derived"]
        changes = {
            name: None if is_equal(previous.get(name), value) else value
            for name, value in response["derived"].items()
        }
        return response | {"derived": changes}


def _get_edits(fields: Values) -> Edits:
    return Edits(fields.get("source"), fields.get("algorithm"))


def _export(request: Values) -> dict[str, Any]:
    from pyml.calls.arguments import Call
    from pyml.export import export_call

    lab, values, edits = find_lab(request["lab"]), request["values"], _get_edits(request)
    if lab.program and edits.experiment is not None:
        values = {**values, lab.program: edits.experiment}
    language = request["language"]
    call = Call(values, class_labels=None)
    file = export_call(lab, call, request["export"], edits, language, request.get("wheel"))
    return build_download(file, language)

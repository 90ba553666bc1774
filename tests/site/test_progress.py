import io
import re
import sys

from pyml_site.progress import report_progress, show_progress


class FakeTerminal(io.StringIO):
    def isatty(self):
        return True


def report_stages():
    with show_progress("Building"):
        report_progress("Downloading", 1)
        report_progress("Compiling", 0.5)
        report_progress("Downloading", 0)  # A second source must not move the bar back.


def test_terminal_gets_one_line_with_monotonic_progress(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := FakeTerminal())
    report_stages()
    percentages = list(map(int, re.findall(r"(\d+)%", terminal.getvalue())))
    assert percentages == sorted(percentages)
    assert set(percentages) == {0, 10, 25, 100}
    assert terminal.getvalue().count("\n") == 1


def test_log_file_gets_only_the_title(capsys):
    report_stages()
    assert capsys.readouterr().err == "Building ...\n"

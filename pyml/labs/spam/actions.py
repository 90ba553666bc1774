"""The actions that change the training messages."""

from pyml.lab import Run, Values

MAX_MESSAGE_COUNT = 2000


def can_add_message(run: Run) -> bool:
    return bool(run["message"].strip()) and len(run["messages"]) < MAX_MESSAGE_COUNT


def add_message(run: Run, label: int) -> Values:
    """Insert the typed message at index 0 with `label`, and show the first page."""
    if not can_add_message(run):
        return {}
    return {
        "messages": [run["message"].strip(), *run["messages"]],
        "labels": [label, *run["labels"].tolist()],
        "message_page": 0,
    }


def toggle_label(run: Run) -> Values:
    labels = run["labels"].tolist()
    if run["chosen"] >= len(labels):
        return {}
    labels[run["chosen"]] ^= 1
    return {"messages": run["messages"], "labels": labels}


def remove_message(run: Run) -> Values:
    lists = {"messages": run["messages"], "labels": run["labels"].tolist()}
    index = run["chosen"]
    return {name: entries[:index] + entries[index + 1 :] for name, entries in lists.items()}

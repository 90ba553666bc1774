from pyml.datasets.moon_story import load_moon_story
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values
from pyml.labs.masked_word.check_view import is_unknown_word_selected
from pyml.labs.masked_word.game import OPTION_COUNT, ROUND_COUNT, has_player_won
from pyml.labs.masked_word.view import MAX_TEXT_LENGTH, make_scene
from pyml.params import Choice, Integer, Language, Number, Numbers, Steps, Writing
from pyml.plane.data import MAX_SEED


def _get_story(language: str) -> Values:
    return {"text": load_moon_story(language)}


def _reset_game(language: str, text: str, context: str, read: float, seed: int) -> Values:
    """Reset the game. Each parameter changes the questions or their options."""
    return {"picks": [], "round": 0}


def _compare_scores(run: Run) -> str:
    scores = run.output["scores"]
    difference = scores["training"] - scores["validation"]
    return "same" if abs(difference) < 0.1 else "worse" if difference > 0 else "better"


LAB = Lab(
    id="masked-word",
    chapter="no-labels",
    position=3,
    introduces="self-supervised",
    params=[
        Choice("mode", "pairs", options=["pairs", "check", "game", "text"], passing=True),
        Language("language", "en"),
        Writing("text", limit=MAX_TEXT_LENGTH, lines=13, private=True),
        Steps("step", 490, of="train_hidden", high=MAX_TEXT_LENGTH, per_second=1.5, ahead=True),
        Choice("context", "both", options=["before", "after", "both", "wide"]),
        Number("read", 1, low=0, high=1, step=0.1, format=".0%"),
        Integer("place", 7, low=0, high=MAX_TEXT_LENGTH, passing=True),
        Integer("seed", 1, low=0, high=MAX_SEED, slider=False),
        Numbers("picks", limit=ROUND_COUNT, low=0, high=OPTION_COUNT - 1, whole=True),
        Integer("round", low=0, high=ROUND_COUNT, passing=True),
    ],
    tabs="mode",
    derived=[Derived(["text"], _get_story), Derived(["picks", "round"], _reset_game)],
    view=make_scene,
    algorithm=Algorithm("pyml.algorithms.gaps", suggestion="self.counts[context, word] = 1"),
    results=["scores", "pairs"],
    tasks=[
        Task("unknown", is_unknown_word_selected, solution={"mode": "check", "place": 0}),
        Prediction(
            "honest",
            options=["worse", "same", "better"],
            setup={"mode": "check", "text": None, "context": "wide", "read": 0.2},
            answer=_compare_scores,
        ),
        Task(
            "win",
            has_player_won,
            solution={"mode": "game", "picks": [3, 2, 0, 1, 2, 3, 2, 0, 3, 0]},
        ),
    ],
)

"""A bedtime story in German and English, written by a language model to be highly repetitive."""

from pathlib import Path


def load_moon_story(language: str) -> str:
    return Path(__file__).with_name(f"moon_story.{language}.txt").read_text(encoding="utf-8")

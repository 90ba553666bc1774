import pytest

from pyml.algorithms.sentences import MAX_WORD_COUNT, sentences_of
from pyml.algorithms.words import words_of


def normalize_sentences(text):
    return [" ".join(words_of(" ".join(sentence))) for sentence in sentences_of(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("„Komm mit.“ Er geht. »Wohin?« Weg!", ["komm mit", "er geht", "wohin", "weg"]),
        ("“I don’t know.” ‘It‘s late.’ Go", ["i don't know", "it's late", "go"]),
        (
            "Der Schorn\xadstein\xa0raucht im Schorn\xad\r\nstein.",
            ["der schornstein raucht im schornstein"],
        ),
        (
            "Der Ro-\nboter geht\nweiter zum Ein- \nund Ausgang.",
            ["der roboter geht weiter zum ein und ausgang"],
        ),
        ("Nord-\nAmerika und Mond-Licht", ["nord amerika und mond licht"]),
        ("Der ﬂeißige Ba\u0308r ﬁndet f¨unf Zwei\u200bge", ["der fleißige bär findet fünf zweige"]),
        (
            "Titel\r\n\r\nAm 3. Mai gab es z. B. Eis. Gut",
            ["titel", "am 3 mai gab es z b eis", "gut"],
        ),
        (
            "Am 24. Dezember ist es 3.5 Grad warm. Gut",
            ["am 24 dezember ist es 3 5 grad warm", "gut"],
        ),
        ("It was in 1990. Then it ended.", ["it was in 1990", "then it ended"]),
        ("Dr. Müller isst ca. zwei, z.B. hier. Gut", ["dr müller isst ca zwei z b hier", "gut"]),
        ("Mrs. Lee has tea etc. at six, etc. Go", ["mrs lee has tea etc at six etc", "go"]),
        (" ?! … \n\n", []),
    ],
)
def test_sentence_splitting_handles_artefacts_and_abbreviations(text, expected):
    assert normalize_sentences(text) == expected


def test_words_keep_case_and_trailing_punctuation():
    assert sentences_of("Guten Abend, „Fuchs“! Ja.") == [["Guten", "Abend,", "Fuchs"], ["Ja."]]


@pytest.mark.parametrize("count", [1, MAX_WORD_COUNT, MAX_WORD_COUNT + 1, 1000])
def test_text_without_punctuation_is_chunked_without_loss(count):
    words = [f"w{number}" for number in range(count)]
    sentences = sentences_of("\n".join(words))
    assert [word for sentence in sentences for word in sentence] == words
    assert max(map(len, sentences)) <= MAX_WORD_COUNT

"""Writes texts.txt, with a made-up text on each line. Each mixes the words of one or two of five topics."""

import random
from pathlib import Path

TOPICS = [
    "garlic onion soup simmer beans oven pepper butter recipe flour",
    "comet planet orbit star galaxy telescope moon eclipse rocket gravity",
    "goal match coach league striker referee stadium penalty season team",
    "bank loan interest market shares profit tax inflation budget debt",
    "guitar melody chord concert piano rhythm singer album choir drum",
]
COMMON = "the a of and with new good day people year"


def text() -> str:
    main, other = random.sample(TOPICS, 2)
    sources = random.choices([main, other, COMMON], [6, random.choice([0, 0, 3]), 4], k=25)
    return " ".join(random.choice(source.split()) for source in sources)


random.seed(1)
Path("texts.txt").write_text("".join(f"{text()}\n" for _ in range(600)), "utf-8")

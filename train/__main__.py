"""`python -m train [--rounds N] [--games N] [--records FILE]`: play and refit, round after round.

It starts from the weights in the tree, and writes over them.
"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import engine.players
from engine.players.value import trained, written
from train import records
from train.fitting import fitted
from train.sampling import sampled
from train.tuning import tuned

WEIGHTS = Path(engine.players.__file__).with_name("weights.txt")


def main() -> None:
    parser = ArgumentParser(prog="python -m train", description="Refit the computer's weights.")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=600, help="to play in each round")
    parser.add_argument("--records", type=Path, default=Path("training-games.jsonl"))
    asked = parser.parse_args()

    asked.records.touch()
    games = records.read([asked.records])
    for number in range(1, asked.rounds + 1):
        earlier = len(games)
        names = [f"training {earlier + each}" for each in range(asked.games)]
        with ProcessPoolExecutor(2) as pool:
            for record in pool.map(sampled, names):
                records.append(asked.records, record)
                games.append(record)
        WEIGHTS.write_text(written(tuned(fitted(trained(), games), games[earlier:])))
        trained.cache_clear()
        print(f"round {number}: fitted to {len(games):,} games", flush=True)


if __name__ == "__main__":
    main()

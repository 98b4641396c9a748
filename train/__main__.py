"""`python -m train [--seed N] [--rounds N] [--output FILE]`: play and refit, round after round."""

from argparse import ArgumentParser
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

import engine.players
from train.fitting import Fitter, Record
from train.prior import first_weights
from train.sampling import batch
from train.simulator import compile_turns

BATCHES = 40  # in a round
MEMORY = 8  # rounds whose games are fitted on
STEPS = 1500  # of fitting in a round
RATE = 0.006
SLOWING = 20  # rounds over which the rate falls


def main() -> None:
    parser = ArgumentParser(prog="python -m train", description="Make the computer's weights.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=12)
    weights = Path(engine.players.__file__).with_name("weights.txt")
    parser.add_argument("--output", type=Path, default=weights)
    asked = parser.parse_args()

    rng = np.random.default_rng(asked.seed)
    fitter = Fitter(first_weights(rng), rng)
    recent: deque[list[Record]] = deque(maxlen=MEMORY)
    with TemporaryDirectory() as folder, ProcessPoolExecutor(2) as pool:
        library = compile_turns(Path(folder))
        for number in range(asked.rounds):
            play = partial(batch, library, fitter.weights, asked.seed)
            batches = pool.map(play, range(number * BATCHES, (number + 1) * BATCHES))
            games = [game for each in batches for game in each]
            recent.append(games)
            # The first rounds' players are soon outgrown, so their games are soon forgotten.
            kept = [game for each in list(recent)[-1 - number // 2 :] for game in each]
            fitter.fit(kept, STEPS, RATE * (1 - 0.7 * min(number, SLOWING) / SLOWING))
            asked.output.write_text(str(fitter.weights))
            print(
                f"round {number + 1}: {len(games):,} games of a median",
                f"{median(len(game.alive) for game in games):.0f} turns,",
                f"{sum(game.winner < 0 for game in games)} unfinished",
                flush=True,
            )


if __name__ == "__main__":
    main()

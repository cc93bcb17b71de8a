"""Is a game ever lost? Kills the real command at random moments of both games, and resumes it.

python -m scripts.bench.kills [--kills 200]
"""

import argparse
import itertools

from tests.simulation.command import EGGHEADS, EGO
from tests.simulation.kills import survive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    wanted, kills = parser.parse_args().kills, 0
    for seed, game in enumerate(itertools.cycle((EGGHEADS, EGO)), 1):
        kills += survive(game, seed, wanted - kills)
        if kills >= wanted:
            print(f"{kills} kills in {seed} games: every game resumed exactly, and ended as it had in peace.")
            return


if __name__ == "__main__":
    main()

"""Uniformly random games against OpenSpiel's, which are played in C++."""

import math
import random
import time
from statistics import fmean, median, stdev
from typing import Any

import pyspiel

import report
import spiel
from harness import Settings

TARGETS = {"breakthrough": 15, "connect-four": 15, "reversi": 25, "hex": 10, "chess": 4}
TARGETS |= dict.fromkeys(
    ["go", "draughts", "morris", "kalah", "backgammon", "quoridor", "dots-and-boxes", "amazons", "hearts"], 3
)
GAMES = list(TARGETS)
LENGTH_SAMPLE = 500
STANDARD_ERRORS = 4


def games_per_second(game: Any, games: int, seed: int) -> float:
    """A search of one simulation only evaluates its root, here by playing `games` random games."""
    evaluator = pyspiel.RandomRolloutEvaluator(games, seed)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, max_simulations=1, max_memory_mb=1, solve=False, seed=1, verbose=False)
    state = game.new_initial_state()
    chance = random.Random(seed)
    while state.is_chance_node():  # A search cannot start from a throw of the dice.
        state.apply_action(chance.choice(state.legal_actions()))
    began = time.perf_counter()
    bot.mcts_search(state)
    return games / (time.perf_counter() - began)


def deals_per_second(game: Any, games: int, seed: int) -> float:
    """A search cannot start before the deal, so OpenSpiel's random bots play these games, each in one call."""
    bots = [pyspiel.make_uniform_random_bot(player, seed + player) for player in range(game.num_players())]
    start = game.new_initial_state()
    start.apply_action(spiel.PASS_LEFT)
    began = time.perf_counter()
    for number in range(games):
        pyspiel.evaluate_bots(start.clone(), bots, number)
    return games / (time.perf_counter() - began)


def random_length(game: Any, chance: random.Random) -> int:
    state = game.new_initial_state()
    if game.get_type().short_name == "hearts":
        state.apply_action(spiel.PASS_LEFT)
        while state.is_chance_node():
            state.apply_action(chance.choice(state.legal_actions()))
        dealing = len(state.history())
    else:
        dealing = 0
    while actions := state.legal_actions():
        state.apply_action(chance.choice(actions))
    return len(state.history()) - dealing


def compare(settings: Settings, name: str) -> None:
    game, chance = spiel.load(name), random.Random(1)
    lengths = [random_length(game, chance) for _ in range(LENGTH_SAMPLE)]
    ours, theirs = [], []
    measure = deals_per_second if name == "hearts" else games_per_second
    rate = measure(game, 200, 0)
    for seed in range(settings.rounds):
        ours.append(settings.bench(name))
        rate = measure(game, math.ceil(rate * settings.seconds), seed)
        theirs.append(rate)

    # Every round of Rulesmith's has the same seed, so the longest holds all of the distinct games.
    longest = max(ours, key=lambda result: result["playouts"])
    our_length, their_length = longest["mean_length"], fmean(lengths)
    error = stdev(lengths) * math.sqrt(1 / len(lengths) + 1 / longest["playouts"])
    by_moves = name == "chess"
    our_rate = median(result["moves_per_second" if by_moves else "playouts_per_second"] for result in ours)
    their_rate = median(theirs) * (their_length if by_moves else 1)
    report.row(
        name,
        "moves/s" if by_moves else "games/s",
        f"{our_rate:,.0f}",
        f"{their_rate:,.0f}",
        *report.ratio(our_rate / their_rate, TARGETS[name]),
        f"{our_length:.1f}",
        f"{their_length:.1f}",
        report.yes_no(abs(our_length - their_length) <= STANDARD_ERRORS * error),
    )


def run(settings: Settings, games: list[str]) -> None:
    report.table(
        "Random playouts",
        f"One thread; medians of {settings.rounds} interleaved rounds of {settings.seconds:g} s. OpenSpiel's length is"
        f" the mean of {LENGTH_SAMPLE:,} games, and lengths agree within {STANDARD_ERRORS} standard errors.",
        *("Game", "Unit", "Rulesmith", "OpenSpiel", "Ratio", "Target", "Met"),
        *("Rulesmith's length", "OpenSpiel's length", "Lengths agree"),
    )
    for game in games:
        compare(settings, game)

"""Play one-seat rounds on another engine: `peers.py ENGINE ROUNDS`."""

import os
import sys


def blackjack21(rounds):
    from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table, shoe_reset_hook

    deck = Deck(DEFAULT_SUITS, count=6)
    table = Table([("player", 10)], deck, on_round_reset=shoe_reset_hook(deck))
    for _ in range(rounds):
        table.start_game()
        while table.state is GameState.PLAYERS_TURN:
            table.hit() if table.current_hand.total < 17 else table.stand()


def cardsharp(rounds):
    os.environ["BLACKJACK_DISABLE_LOGGING"] = "1"
    from cardsharp.blackjack.blackjack import play_game_batch
    from cardsharp.blackjack.rules import Rules
    from cardsharp.blackjack.strategy import BasicStrategy
    from cardsharp.common.io_interface import DummyIOInterface

    play_game_batch(Rules(num_decks=6), DummyIOInterface(), ["player"], rounds, BasicStrategy())


if __name__ == "__main__":
    {"blackjack21": blackjack21, "cardsharp": cardsharp}[sys.argv[1]](int(sys.argv[2]))

"""The edge on a small shoe, by playing every possible round through the real engine."""

from tables.engine import events
from tables.engine.cards import RANKS, Card
from tables.engine.live import LiveRound
from tables.engine.prompts import Awaiting, Move, event_for, is_allowed, what_next
from tables.engine.settlement import settle

BET = 1000


def edge_by_brute_force(rules, shoe, after_split):
    """`shoe` counts cards by points. Unsplit hands take the best move, and split ones resplit if
    they can, and otherwise make the move `after_split(hand, up_card)`."""
    cards = [Card(rank) for rank in RANKS[:10]]
    known = {}

    def worth(*seen):
        felt = LiveRound(rules, seen).felt
        hands = tuple(
            (h.cards[0], *sorted(h.cards), h.stake, h.ended, h.surrendered, h.even_money)
            for h in felt.hands()
            if h.cards
        )
        state = hands, *felt.dealer.cards[:1], "then", *sorted(felt.dealer.cards[1:]), felt.peek
        if state not in known:
            known[state] = work_out(felt, seen)
        return known[state]

    def work_out(felt, seen):
        awaiting, seat, number = what_next(felt)
        if awaiting is Awaiting.PAYMENT:
            return settle(felt)[0].owed / BET
        if awaiting is Awaiting.PEEK:
            natural = sum(chance for card, chance in draws(felt) if is_natural(felt, card))
            best = natural * worth(*seen, events.Peek(True)) if natural else 0
            best += (1 - natural) * worth(*seen, events.Peek(False))
        elif awaiting is Awaiting.DEALER_CARD:
            best = sum(p * worth(*seen, events.DealerCard(c)) for c, p in draws(felt, hole=True))
        else:
            hand = felt.hand(seat, number)
            moves = [Move.HIT] if awaiting is Awaiting.PLAYER_CARD else choices(felt, hand)
            best = max(after(felt, seen, move, hand) for move in moves)
        if felt.dealt and felt.before_play and len(felt.dealer.cards) == 1:
            hand = felt.hands()[0]
            offers = [m for m in (Move.EVEN_MONEY, Move.SURRENDER) if is_allowed(felt, m, hand)]
            best = max([best, *(after(felt, seen, move, hand) for move in offers)])
        return best

    def choices(felt, hand):
        allowed = [
            move for move in Move if move is not Move.INSURE and is_allowed(felt, move, hand)
        ]
        if not hand.split:
            return allowed
        return [Move.SPLIT if Move.SPLIT in allowed else after_split(hand, felt.dealer.cards[0])]

    def after(felt, seen, move, hand):
        if move is not Move.HIT:
            return worth(*seen, event_for(felt, move, hand))
        number = felt.seats[1].number_of(hand)
        return sum(p * worth(*seen, events.PlayerCard(1, c, number)) for c, p in draws(felt))

    def is_natural(felt, card):
        return felt.dealer.cards[0].completes_natural(card)

    def draws(felt, *, hole=False):
        left = {card: n - felt.seen.count(card) for card, n in zip(cards, shoe, strict=True)}
        if felt.peek is None or len(felt.dealer.cards) > 1:
            return [(card, n / sum(left.values())) for card, n in left.items() if n]
        # The peek has told us something of the hole card, and so of every other card.
        holes = {card: n for card, n in left.items() if n and is_natural(felt, card) == felt.peek}
        in_hole = {card: n / sum(holes.values()) for card, n in holes.items()}
        if hole:
            return in_hole.items()
        rest = {card: n - in_hole.get(card, 0) for card, n in left.items()}
        return [(card, n / sum(rest.values())) for card, n in rest.items() if n > 1e-9]

    return -worth(events.Bet(1, BET))

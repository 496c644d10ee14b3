"""Piles, draws and the ways to move a card, with what each seat sees of them."""

import json
import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest

import designlab as dl
from designlab.analysis.odds.next_card import next_card
from designlab.core.secrets.seen_steps import seen
from designlab.files.python_code import Program

CARDS = [
    {"name": "Guard", "copies": 3, "value": 1, "text": "<b>Guess</b> a card."},
    {"name": "Priest", "copies": 2, "value": 2},
    {"name": "Old King", "value": 6},
    {"name": "none", "copies": 2, "value": 0},
]


class Everything(dl.Rule):
    """Each way to move a card is an action."""

    pile = dl.Pile(ordered=True, label="Discards")
    deck = dl.Pile(CARDS, refill=pile)
    hand = dl.PlayerPile()
    crypt = dl.Pile(seen_by="nobody")
    chosen = dl.PlayerVar(None, seen_by="owner")
    pick = dl.Choice("pick")

    def setup(self, pos):
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player), 2)

    def offer(self, pos, actions):
        yield from ["wait", "deal", "peek", "sweep", "shuffle"]
        yield from ["draw"] * bool(self.deck[pos])
        yield from ["choose"] * bool(self.hand[pos, pos.player])
        yield dl.Action("guess", self.deck.cards["Priest"])
        for card in self.hand[pos, pos.player]:
            yield from (dl.Action(verb, card) for verb in ("play", "bury", "pass", "top", "show"))
            yield from (dl.Action("keep", value=card), f"drop {card}")

    def choices(self, pos, step):
        return self.hand[pos, pos.actor]

    def resolve(self, pos, action):
        card, own = action.card, self.hand.of(pos.player)
        {
            "deal": lambda: pos.deal(self.deck, own, 2, or_fewer=True),
            "draw": lambda: pos.draw(self.deck, own),
            "peek": lambda: pos.peek(self.deck, 2),
            "sweep": lambda: pos.shuffle(self.crypt, self.deck),
            "shuffle": lambda: pos.shuffle(self.deck),
            "choose": lambda: pos.push(self.pick),
            "pick": lambda: pos.discard(card, self.crypt),
            "play": lambda: pos.play(card, self.pile),
            "bury": lambda: pos.play(card, self.crypt),
            "pass": lambda: pos.give(card, self.hand.of(pos.opponent)),
            "top": lambda: pos.put_on_top(card, self.deck),
            "show": lambda: pos.reveal(card, to=pos.opponent),
            "keep": lambda: self.chosen.__setitem__((pos, pos.player), card),
            "drop": lambda: pos.discard(action.name[5:], self.crypt),
        }.get(action.name.split()[0], lambda: None)()


GAME = dl.Game("All", players=["Ann", "Bob", "Cy"], rules=[Everything, dl.rules.TurnLimit(12)])


def dealt(*cards, game=GAME):
    match = dl.Match(game, seed=1)
    for card in cards:
        match.roll(card)
    return match


def usual():
    return dealt("Guard", "Priest", "Guard", "Old King", "none", "none")


def told(match, viewer):
    step = seen(match.node, viewer)
    return [match.node.notation] * step.action_shown + [e.label for e in step.events if e.label]


def one_rule(players=("Ann", "Bob"), **body):
    body.setdefault("offer", lambda self, pos, actions: ["go"])
    return dl.Game("One", players=players, rules=[type("One", (dl.Rule,), body)])


def test_a_draw_is_weighted_by_the_copies_left_and_its_odds_stop_there():
    match = dealt("Guard")
    chances = {"Guard": 2, "Priest": 2, "Old King": 1, "none": 2}
    assert dl.odds(match).events == {f"Ann draws {c}": Fraction(n, 7) for c, n in chances.items()}
    assert {result.state.actor for result in dl.odds(match).results} == {dl.CHANCE}


def test_the_order_of_draws_is_not_kept():
    assert dealt("Guard", "Priest").state == dealt("Priest", "Guard").state


def test_seeded_deals_are_fair():
    game = dl.games.kuhn_poker()
    hands = Counter()
    for seed in range(600):
        match = dl.Match(game, seed)
        match.roll()
        hands[tuple(match.state.variable("hand", player)[0] for player in game.players)] += 1
    assert len(hands) == 6
    # Chi-squared with five degrees of freedom, at 0.1%.
    assert sum((count - 100) ** 2 / 100 for count in hands.values()) < 20.5


def test_variants_get_the_same_deck_whenever_they_draw():
    def drawn(*actions):
        match = dl.Match(GAME, seed=7)
        match.roll()
        for action in actions:
            match.play(action)
            if match.state.actor == dl.CHANCE:
                match.roll()
        return [node.action.card for node in match.line() if node.is_roll]

    assert len(drawn("deal")) == 8
    assert drawn("deal") == drawn("wait", "draw", "wait", "draw") == drawn("peek")


@pytest.mark.parametrize(
    ("action", "to_bob", "to_cy"),
    [
        ("play Priest", ["play Priest", "Ann plays Priest"], None),
        ("bury Priest", ["Ann plays a card"], None),
        ("drop Priest", ["Ann discards a card"], None),
        ("keep Priest", [], None),
        ("top Priest", ["Ann puts a card on top of the deck"], None),
        ("guess Priest", ["guess Priest"], None),
        ("pass Priest", ["pass Priest", "Ann passes Priest to Bob"], ["Ann passes a card to Bob"]),
        ("show Priest", ["show Priest", "Ann shows Priest to Bob"], ["Ann shows a card to Bob"]),
    ],
)
def test_what_others_are_told_follows_from_the_piles(action, to_bob, to_cy):
    match = usual()
    match.play(action)
    assert told(match, "Ann")[0] == action
    assert told(match, "Bob") == to_bob
    assert told(match, "Cy") == told(match, "spectator") == (to_cy or to_bob)


def test_a_card_on_top_is_drawn_next_and_known_to_whoever_put_it_there():
    match = usual()
    match.play("top Priest")
    tops = {who: match.state.view(who).to_dict()["piles"][1]["top"] for who in ("Ann", "Bob")}
    assert tops == {"Ann": ["Priest"], "Bob": [None]}
    assert dl.odds(match, seat="Ann", pile="deck").events == {"Priest": 1}
    match.play("draw")
    assert told(match, "Ann") == ["draw", "Bob draws Priest"]
    assert told(match, "Cy") == ["draw", "Bob draws a card"]


def test_a_peek_fixes_the_top_until_a_shuffle():
    match = usual()
    match.play("peek")
    match.roll("Priest")
    match.roll("Guard")
    assert told(match, "Ann")[1] == "Ann looks at Priest and Guard on top of the deck"
    assert told(match, "Bob") == ["Ann looks at 2 cards on top of the deck"]
    assert [str(a) for a in match.state.play("deal").actions()] == ["draw Priest"]
    assert len(match.state.play("shuffle").play("deal").actions()) == 2


def test_taking_a_card_that_was_peeked_at_takes_that_copy():
    def resolve(self, pos, action):
        pos.give(pos.peek(self.deck, 2)[1], self.hand.of("Ann"))

    game = one_rule(deck=dl.Pile({"a": 2, "b": 2}), hand=dl.PlayerPile(), resolve=resolve)
    state = game.start().play("go").play("peek a").play("peek b")
    assert state.text() == "b deck=a,b,^a@Ann hand=Ann:b"


def test_a_card_by_itself_is_an_action_or_an_option():
    def resolve(self, pos, action):
        pos.push(self.which)

    game = one_rule(
        hand=dl.PlayerPile(["Troll"]),
        which=dl.Choice("which"),
        offer=lambda self, pos, actions: self.hand[pos, pos.player],
        choices=lambda self, pos, step: self.hand[pos, pos.player],
        resolve=resolve,
    )
    state = game.start().play("play Troll")
    assert state.action("troll").card == "Troll"
    assert not dl.odds(state)


def test_an_ordered_pile_keeps_its_order_and_refills_the_deck():
    match = usual()
    for action in ("play Priest", "play Guard", "deal", "draw Guard", "draw Priest", "deal"):
        match.play(action)
    assert match.state.variable("pile") == ["Priest", "Guard"]
    match.roll("Guard")
    assert told(match, "Bob") == ["The discards are shuffled into the deck", "Ann draws a card"]
    assert (match.state.variable("pile"), match.state.variable("deck")) == ([], ["Priest"])


def test_team_mates_see_a_hand_that_is_seen_by_the_team():
    rule = one_rule(hand=dl.PlayerPile(["x"], seen_by="team")).rules[0]
    game = dl.Game("T", players=["A", "B", "C"], teams={"AC": ["A", "C"]}, rules=[rule])
    assert [row["cards"] for row in game.start().view("C").to_dict()["piles"]] == [
        ["x"],
        None,
        ["x"],
    ]


def test_the_cards_of_a_turns_end_are_dealt_before_the_next_turn_starts():
    sizes = dl.GameVar()
    game = one_rule(
        ["Solo"],
        deck=dl.Pile(range(5)),
        hand=dl.PlayerPile(),
        sizes=sizes,
        end_turn=lambda self, pos: pos.deal(self.deck, self.hand.of("Solo"), 2),
        start_turn=lambda self, pos: self.sizes.__setitem__(pos, len(self.hand[pos, "Solo"])),
        outcome=lambda self, pos: "Solo" if len(self.hand[pos, "Solo"]) == 1 else None,
    )
    state = game.start().play("go").play("draw 3")
    assert (state.turn, state.outcome, game.position(state.text())) == (1, None, state)
    state = state.play("draw 0")
    assert (state.turn, state.variable("sizes")) == (2, 2)


def test_one_face_down_deck_is_no_secret_unless_someone_may_peek():
    piles = {"deck": dl.Pile(["a", "b"]), "shown": dl.Pile()}
    assert not one_rule(**piles).ruleset.has_secrets()
    assert one_rule(
        **piles, resolve=lambda self, pos, action: pos.peek(self.deck)
    ).ruleset.has_secrets()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (
            lambda r, pos: pos.draw(r.empty, r.deck),
            "A card cannot be drawn from the empty, which is",
        ),
        (
            lambda r, pos: pos.deal(r.deck, r.empty, 3),
            "3 cards cannot .* the deck, which has only 2",
        ),
        (lambda r, pos: [pos.deal(r.deck, r.empty) for _ in "123"], "the deck, which is empty"),
        (lambda r, pos: pos.play("Ace", r.empty), "Ace is not in Ann's hand"),
        (lambda r, pos: pos.play("Aces", r.empty), "no card 'Aces'. Did you mean 'Ace'"),
        (
            lambda r, pos: pos.give(["Ace"] * 2, r.empty, r.deck),
            "2 copies of Ace are not in the deck",
        ),
        (lambda r, pos: pos.deal(r.deck, r.hand), r"Say whose hand it is: self.hand.of\(player\)"),
        (lambda r, pos: pos.deal(r.deck, "Ann"), "'Ann' is not a pile"),
        (lambda r, pos: r.deck[pos][0], "A shuffled pile has no order"),
        (lambda r, pos: r.hand[pos, "Ann"].append("Ace"), "Move cards with pos.draw"),
        (lambda r, pos: r.hand[pos], r"self.hand\[pos, player\]"),
        (lambda r, pos: r.deck.__setitem__(pos, []), "Cards are never made or lost"),
        (lambda r, pos: r.deck.cards["Ace"].cots, "no field 'cots'. Did you mean 'cost'"),
        (lambda r, pos: setattr(r.deck.cards["Ace"], "cost", 2), "cannot be changed"),
        (lambda r, pos: "ace" in r.deck[pos], "no 'ace'. Did you mean 'Ace'"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_match_as_it_was(mistake, message):
    game = one_rule(
        deck=dl.Pile([{"name": "Ace", "cost": 1}, "Two"]),
        empty=dl.Pile(),
        hand=dl.PlayerPile(),
        resolve=lambda self, pos, action: mistake(self, pos),
    )
    match = dl.Match(game)
    with pytest.raises(dl.RuleError, match=message):
        match.play("go")
    assert (len(match.nodes), match.state) == (1, game.start())


def test_a_card_that_is_named_like_a_square_is_no_square():
    rule = one_rule(
        hand=dl.PlayerPile(["a1"]),
        offer=lambda self, pos, _: [dl.Action("lay", "b2", card=self.hand[pos, pos.player][0])],
    ).rules[0]
    (action,) = dl.Game("G", board=dl.Grid(2, 2), rules=[rule]).start().actions()
    assert (str(action), action.card, action.target) == ("lay a1 b2", "a1", "b2")


def random_match(seed):
    match, rng = dl.Match(GAME, seed), random.Random(seed)
    while match.outcome is None:
        match.play(rng.choice(match.state.actions()))
    return match


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 8), marks=pytest.mark.slow)])
def test_random_play_keeps_every_card_and_reads_back_from_text(seeds):
    for node in (node for seed in seeds for node in random_match(seed).line()[:-1]):
        state = node.state
        rows = state.view("designer").to_dict()["piles"]
        assert Counter(card for row in rows for card in row["cards"]) == Counter(GAME.cards)
        for copy in (GAME.position(state.text()), pickle.loads(pickle.dumps(state))):
            assert (copy, copy.text(), copy.chances()) == (state, state.text(), state.chances())
            if state.actor == dl.CHANCE:
                matches = [dl.Match(each, seed=3) for each in (state, copy)]
                for match in matches:
                    match.roll()
                assert matches[0].state == matches[1].state


def test_a_typed_position_takes_its_cards_from_the_deck():
    state = GAME.position("Ann hand=ann: guard*2, old+king / Bob:Priest")
    assert state.variable("hand", "Ann") == ["Guard", "Guard", "Old King"]
    assert sorted(state.variable("deck")) == ["none", "none", "Guard", "Priest"]
    for text, message in [
        ("hand=Ann:Guard*4", "has 4 of the card Guard, and the game has 3"),
        ("hand=Ann:Gaurd", "Did you mean 'Guard'"),
        ("hand=Guard", "'Guard' is no player"),
    ]:
        with pytest.raises(dl.BadPosition, match=message):
            GAME.position(f"Ann {text}")


def refusal(state, text):
    with pytest.raises(dl.IllegalAction) as caught:
        state.play(text)
    return str(caught.value)


@pytest.mark.slow
@pytest.mark.parametrize("verb", ["bury", "drop", "keep", "top", "pass", "show", "choose"])
def test_worlds_that_a_seat_cannot_tell_apart_give_it_the_same_bytes(verb, tmp_path):
    records = []
    for hidden in (
        ["Guard", "Priest", "Guard", "Old King"],
        ["Old King", "Guard", "Guard", "Priest"],
    ):
        match = dealt(*hidden, "none", "none")
        for action in ["choose", hidden[0]] if verb == "choose" else [f"{verb} {hidden[0]}"]:
            match.play(action)
        match.play("peek")
        while match.state.actor == dl.CHANCE:
            match.play(match.state.actions()[0])
        views = [json.dumps(node.state.view("Cy").to_dict()) for node in match.line()]
        files = [
            dl.save(match, tmp_path / f"seat.{kind}", seat="Cy").read_bytes()
            for kind in ("json", "html")
        ]
        refusals = [
            refusal(match.state, f"play {card}") for card in ("Guard", "Old King", "Nobody")
        ]
        records.append((views, files, refusals, [str(a) for a in match.state.actions()]))
        assert dl.load(tmp_path / "seat.json", GAME).view == match.state.view("Cy")
    assert records[0] == records[1]


def test_the_next_card_is_reckoned_from_what_a_seat_knows():
    match = dl.Match(dl.games.leduc_poker())
    match.roll("J")
    match.roll("K")
    fifths = {"Q": Fraction(2, 5), "K": Fraction(2, 5), "J": Fraction(1, 5)}
    assert dl.odds(match, seat="Ann", pile="deck").events == fifths
    assert dl.odds(match, pile="deck").events["Q"] == Fraction(1, 2)
    assert set(dl.odds(match, seat="spectator", pile="deck").events.values()) == {Fraction(1, 3)}
    match.back()
    match.roll("J")
    assert dl.odds(match, seat="Ann").events == {f"Bob draws {c}": p for c, p in fifths.items()}


def test_a_player_who_can_count_their_own_deck_gets_exact_odds_however_many_worlds_there_are():
    def setup(self, pos):
        for player in pos.players:
            pos.deal(self.deck.of(player), self.hand.of(player), 10)

    match = dl.Match(one_rule(deck=dl.PlayerPile(range(30)), hand=dl.PlayerPile(), setup=setup), 1)
    for card in [*range(10), *range(10)]:
        match.roll(str(card))
    odds = next_card(match, "Ann", "deck", "Ann")
    assert (odds, odds.basis) == ({str(n): Fraction(1, 20) for n in range(10, 30)}, "exact")


def test_a_cards_numbers_are_options():
    variant = GAME.replace(guard_copies=1, old_king_value=9)
    assert (len(variant.cards), variant.cards["Old King"].value) == (6, 9)
    assert variant.changed_settings() == {"guard_copies": 1, "old_king_value": 9}
    assert variant.without("TurnLimit").cards == variant.cards
    assert pickle.loads(pickle.dumps(variant)) == variant != GAME
    assert variant.replace(guard_copies=3, old_king_value=6) == GAME
    assert dl.games.whist().replace(as_rank=1).replace(hand_size=2).cards["AS"].rank == 1
    for change, message in [
        ({"gaurd_copies": 1}, "Did you mean 'guard_copies'"),
        ({"guard_copies": -1}, "whole number from 0"),
        ({"guard_value": "2"}, "takes a number"),
    ]:
        with pytest.raises(dl.BadOption, match=message):
            GAME.replace(**change)


@pytest.mark.parametrize(
    "game", [GAME.replace(guard_value=4), dl.games.leduc_poker().replace(j_copies=4)]
)
def test_a_variant_is_saved_copied_as_python_and_rerun(game, tmp_path):
    match = dl.Match(game, seed=2)
    match.roll()
    match.play(match.state.actions()[0])
    given = GAME if game.name == GAME.name else None
    loaded = dl.load(dl.save(match, tmp_path / "match.json"), given)
    program, names = Program(), {"Everything": Everything}
    program.match(match, "match")
    exec(program.text().replace(f"from {__name__} import Everything", ""), names)
    for copy in (loaded, names["match"], match.rerun()):
        assert (copy.game, copy.state) == (game, match.state)


def test_a_file_of_another_deck_is_refused_with_the_difference(tmp_path):
    def game(cards):
        return one_rule(deck=dl.Pile(cards))

    path = dl.save(dl.Match(game(CARDS)), tmp_path / "match.json")
    assert dl.load(path, game([CARDS[0] | {"text": "Reworded."}, *CARDS[1:]]))
    for cards, message in [
        ([CARDS[0] | {"copies": 4}, *CARDS[1:]], "the card Guard had copies=3, not copies=4"),
        ([CARDS[0] | {"value": 2}, *CARDS[1:]], "the card Guard had value=1, not value=2"),
        (CARDS[1:], "it was played with the card Guard"),
    ]:
        with pytest.raises(dl.BadFile, match=message):
            dl.load(path, game(cards))


@pytest.mark.slow
def test_check_passes_sound_rules_and_finds_a_card_that_a_note_names():
    class Blurts(dl.Rule):
        def end_turn(self, pos):
            pos.note("hint", label=f"Holds {pos.rule(Everything).hand[pos, pos.player]}")

    assert dl.check(GAME, 1, max_turns=6)
    report = dl.check(GAME.with_rules(Blurts), 1, max_turns=6)
    assert [problem.kind for problem in report.problems] == ["leaked secret"]


@pytest.mark.parametrize(("is_held", "kinds"), [(False, []), (True, ["leaked secret"])])
def test_check_tells_a_guess_from_an_action_that_spells_out_a_hand(is_held, kinds):
    def setup(self, pos):
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player))

    def offer(self, pos, actions):
        own = self.hand[pos, pos.player]
        return [dl.Action("name", card) for card in self.deck.cards if (card in own) == is_held]

    game = one_rule(deck=dl.Pile(list("xyz")), hand=dl.PlayerPile(), setup=setup, offer=offer)
    assert [problem.kind for problem in dl.check(game, 3, max_turns=3).problems] == kinds


def test_a_playtest_counts_each_card_as_its_matches_show(tmp_path):
    game = dl.games.whist(hand_size=2)
    results = dl.playtest(game, "random", 12, seed=1, workers=1, progress=False)
    matches = [results.match(row.number) for row in results.rows]
    shares = []
    for match in matches:
        (player,) = [n.action.state.actor for n in match.line() if n.notation == "play KH"]
        shares.append(0.5 if match.outcome.drawn else player in match.outcome.winners)
    card = results.cards["KH"]
    assert (card.draws.value, card.plays.value, card.gains.value) == (1, 1, 0)
    assert card.won_when_played.value == card.won_when_held.value == sum(shares) / 12
    assert card.won_when_played.low < card.won_when_played.value < card.won_when_played.high
    recorded = dl.Results.from_matches(matches)
    assert [(r.cards, r.counts) for r in recorded.rows] == [
        (r.cards, r.counts) for r in results.rows
    ]
    assert dl.load(dl.save(results, tmp_path / "results.json")).cards == results.cards
    assert "Its player won" in results._repr_html_()


def test_a_sweep_varies_a_cards_copies():
    found = dl.sweep(
        dl.games.kuhn_poker(), "random", 20, seed=1, workers=1, progress=False, k_copies=[0, 2]
    )
    assert "K" not in found.at(k_copies=0).cards
    assert found.at(k_copies=0).cards["Q"].won_when_held.games == 20
    assert found.at(k_copies=2).cards["K"].draws > 0.5


class Angler(dl.Rule):
    """Name a card of yours, and then draw. A pair is laid down."""

    pond = dl.Pile({"Cod": 2, "Eel": 2, "Ray": 1})
    hand = dl.PlayerPile()
    books = dl.Pile(seen_by="all")

    def offer(self, pos, actions):
        return [dl.Action("wish", card) for card in self.hand[pos, pos.player]]

    def resolve(self, pos, action):
        if pos.draw(self.pond, self.hand.of(pos.player)) == action.card:
            pos.play(self.hand.of(pos.player), self.books)


def test_a_card_that_only_some_draws_would_show_is_not_told_before_the_draw(tmp_path):
    game, files = dl.Game("Angler", players=["Ann", "Bob"], rules=[Angler]), set()
    for card in ("Cod", "Eel"):
        match = dl.Match(game.position(f"Ann hand=Ann:{card}/Bob:Ray"))
        match.play(f"wish {card}")
        path = dl.save(match, tmp_path / "bob.json", seat="Bob")
        files.add(path.read_bytes())
        assert dl.load(path, game=game).steps[-1].action is None
        assert dl.beliefs(match, "Bob").holds("Ann", "Cod") == Fraction(1, 2)
    assert len(files) == 1


def test_a_typed_position_may_have_spaces_in_a_cards_name():
    usual = GAME.position("Bob hand=Ann:Old+King,Guard/Bob:Priest")
    assert GAME.position("Bob hand=Ann: Old King, Guard / Bob: Priest") == usual
    assert GAME.position("hand=Bob:Priest/Ann:Guard,old king Bob") == usual


def test_a_rerun_tells_each_card_of_another_deal_once():
    match = dl.Match(GAME, seed=1)
    match.roll()
    report = str(match.rerun(seed=2).report)
    assert report.startswith("Turn 1 differs. Now: Ann draws ")
    assert "(" not in report


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda self, pos: self.deck.draw(), r"'draw'\. .*`pos.draw\(self.deck, "),
        (lambda self, pos: self.deck.shuffle(), r"`pos.shuffle\(cards, self.deck\)`"),
        (lambda self, pos: self.hand.of("Ann").append("Guard"), r"self.hand\[pos, player\]"),
        (lambda self, pos: len(self.hand.of("Ann")), r"self.hand\[pos, player\]"),
        (lambda self, pos: pos.draw(self.deck, self.crypt, 2), r"`pos.deal\(source, to, count\)`"),
        (lambda self, pos: pos.discard("Guard"), "Say which pile the cards go to"),
        (lambda self, pos: pos.deal(self.deck, self.crypt).value, "pos.deal gives nothing"),
        (lambda self, pos: pos.play(pos.action, self.pile), "action.card"),
        (lambda self, pos: self.deck.cards["Guard"]["value"], "card.cost"),
    ],
)
def test_a_guess_at_how_cards_move_is_answered_with_the_way(mistake, advice):
    class Guess(Everything):
        def resolve(self, pos, action):
            self.run(pos)

        run = mistake

    state = dl.Game("Guess", players=["Ann", "Bob"], rules=[Guess]).position("Ann next=move")
    with pytest.raises(dl.RuleError, match=advice):
        state.play("wait")


def test_beliefs_about_copies_do_not_claim_that_worlds_are_equally_likely():
    match = dl.Match(GAME)
    for card in ("Old King", "Priest", "Guard", "Guard", "none", "Guard"):
        match.roll(card)
    beliefs = dl.beliefs(match, "Ann")
    # Bob has two of three Guards, a Priest and two of "none".
    assert beliefs.holds("Bob", "Guard") == 1 - Fraction(3, 15)
    assert "as likely as its deal" in beliefs.assumption


def test_only_exact_odds_show_a_fraction():
    exact = dl.odds(GAME.start(), pile="deck")
    sampled = type(exact)(exact.state, exact.results, exact.note, None, "estimated")
    for shown in (repr, lambda odds: odds._repr_html_()):
        assert "3/8" in shown(exact)
        assert "3/8" not in shown(sampled)
        assert "37.5%" in shown(sampled)

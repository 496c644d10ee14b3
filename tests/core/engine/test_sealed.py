"""Sealed choices: resolved together, and secret until then."""

import pickle

import cloudpickle
import pytest

import designlab as dl

PLAYERS = ["Ann", "Bob", "Cy"]


class Vote(dl.Rule):
    """Everybody votes, and the votes are added up."""

    vote, total = dl.SealedChoice("vote", [0, 1, 2]), dl.GameVar()

    def start_turn(self, pos):
        pos.push(self.vote)

    def resolve(self, pos, action):
        self.total[pos] += sum(action.value.values())
        pos.note("votes", label=repr({str(p): answer for p, answer in action.value.items()}))


def played(rule, *actions, players=PLAYERS, **equipment):
    match = dl.Match(dl.Game("Votes", players=players, rules=[rule], **equipment), seed=1)
    for action in actions:
        match.play(action)
    return match


def labels(match):
    return [event.label for event in match.node.events]


def test_nothing_happens_until_all_have_answered():
    match = played(Vote, "vote 2", "vote 1")
    assert (match.state.actor, match.state.variable("total"), labels(match)) == ("Cy", 0, [])
    match.play("vote 0")
    assert labels(match) == [
        "Ann: vote 2, Bob: vote 1, Cy: vote 0",
        "{'Ann': 2, 'Bob': 1, 'Cy': 0}",
    ]
    # With no main actions, that ended the turn. Seats are always asked in one order.
    assert (match.state.turn, match.state.actor, match.state.variable("total")) == (2, "Ann", 3)


def test_a_rule_says_who_is_asked_and_two_rounds_stay_apart():
    class Twice(Vote):
        def start_turn(self, pos):
            pos.eliminate("Bob")
            pos.push(self.vote)
            pos.push(self.vote, ["Cy", "Ann", "Ann"])

    match = played(Twice, "vote 2", "vote 1")
    assert labels(match)[-1] == "{'Ann': 2, 'Cy': 1}"
    match.play("vote 0")
    match.play("vote 2")
    assert (labels(match)[-1], match.state.turn) == ("{'Ann': 0, 'Cy': 2}", 2)


def test_a_turn_limit_ends_a_game_of_nothing_but_sealed_choices():
    state = played(Vote).game.with_rules(dl.rules.TurnLimit(1)).start()
    assert state.play("vote 0").play("vote 0").play("vote 0").outcome.reason == "turn limit"


def test_a_match_tells_the_answers_of_finished_turns():
    page = played(Vote, "vote 2", "vote 1", "vote 0", "vote 1")._repr_html_()
    assert "Ann: vote 2, Bob: vote 1, Cy: vote 0" in page


def test_an_answer_comes_back_as_it_was_listed():
    class Orders(dl.Rule):
        order, hand = dl.SealedChoice("order"), dl.PlayerPile(["J", "Q"])
        played_cards = dl.Pile()

        def start_turn(self, pos):
            pos.push(self.order)

        def choices(self, pos, step):
            return ["a1", dl.Action("march", "b1", origin="a1"), *self.hand[pos, pos.actor]]

        def resolve(self, pos, action):
            card, march, place = action.value.values()
            pos.play(card, self.played_cards)
            pos.note("got", label=f"{march.origin.name} {march.target.name} {place.name}")

    match = played(Orders, "Q", "march a1-b1", "order a1", board=dl.Grid(2, 1))
    assert labels(match)[1:] == ["Ann plays Q", "a1 b1 a1"]


@pytest.mark.parametrize("viewer", ["Bob", "Cy", "spectator"])
def test_no_other_seat_learns_an_answer(viewer, tmp_path):
    def known(first):
        match = played(Vote, "vote 1", "vote 1", "vote 1", first, "vote 1")
        with pytest.raises(dl.IllegalAction) as refusal:
            match.play("vote 7")
        path = dl.save(match, tmp_path / f"{first}.json", seat=viewer)
        assert dl.load(path, match.game).view == match.state.view(viewer)
        return (
            match.state.view(viewer).to_dict(),
            str(refusal.value),
            path.read_bytes(),
            match._repr_html_(),
            [
                dl.beliefs(at, viewer).sample(n).text()
                for at in (match, match.state)
                for n in range(6)
            ],
        )

    assert known("vote 0") == known("vote 2")


def test_a_player_sees_their_own_answer_and_who_else_has_answered():
    state = played(Vote, "vote 2", "vote 1").state
    rows = state.view("Bob").to_dict()["counters"][1:]
    assert [(row["player"], row["value"]) for row in rows] == [("Ann", "sealed"), ("Bob", "1")]
    assert [dl.beliefs(state, v).worlds for v in ("Bob", "Cy", "designer")] == [3, 9, 1]


def test_answers_that_are_not_revealed_stay_in_doubt():
    class Ballot(Vote):
        vote = dl.SealedChoice("vote", [0, 1, 2], revealed=False)
        cast = dl.PlayerVar(drawn=False)

        def resolve(self, pos, action):
            for player, answer in action.value.items():
                self.cast[pos, player] = answer
                self.total[pos] += answer

    match = played(Ballot, "vote 1", "vote 0", "vote 1")
    assert labels(match) == []
    assert dl.beliefs(match, "Ann").variable("cast", "Cy") == {0: 0.5, 1: 0.5}


def test_answers_show_before_a_roll_that_resolves_them():
    class Gamble(Vote):
        die = dl.Roll("die", "d2")

        def resolve(self, pos, action):
            self.total[pos] = pos.roll(self.die) * sum(action.value.values())

    match = played(Gamble, "vote 2", "vote 1", "vote 2")
    assert dl.beliefs(match, "spectator").worlds == 1
    for state in (
        match.game.position(match.state.text()),
        pickle.loads(cloudpickle.dumps(match.state)),
    ):
        assert state.play("die 2").variable("total") == 10


def test_beliefs_stay_exact_after_a_round_too_wide_to_guess():
    class Wide(Vote):
        vote = dl.SealedChoice("vote", range(50))

    match = played(Wide, *[f"vote {n}" for n in range(12)], players=list("ABCDEF"))
    assert (dl.beliefs(match, "A").exact, dl.beliefs(match, "A").worlds) == (True, 1)


def test_a_positions_text_holds_the_answers():
    state = played(Vote, "vote 2").state
    assert state.text() == "a next=vote:Bob,vote:Cy,move sealed-answers=Ann:vote+2"
    assert state.game.position("Ann next=vote:Bob,vote:Cy,move sealed-answers=ann:2") == state
    for text, why in [
        ("next=vote:Bob,move sealed-answers=Ann:7", "Ann cannot answer '7'"),
        ("next=vote:Ann,move sealed-answers=Ann:1", "yet to answer"),
        ("sealed-answers=Ann:1", "next= must start"),
        ("next=vote:Bob,move sealed-answers=Di:1", "no player 'Di'"),
    ]:
        with pytest.raises(dl.BadPosition, match=why):
            state.game.position(f"Ann {text}")

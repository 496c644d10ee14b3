# mypyc: compiled
"""The function that is learnt: a linear part, tables of patterns, and one hidden layer.

It only adds, multiplies and divides, in a fixed order, so every machine learns the same.
"""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.learn.features import SEAT, SITUATION, Boxed, Encoder, Inputs

HIDDEN: Final = 32
_LEAK: Final = 0.1
# A mean length is over about so many steps. No step is over so many times as long as is usual.
_STEPS_AVERAGED: Final = 1000.0
_LONGEST_STEP: Final = 4.0


def sigmoid(logit: float) -> float:
    """Within 0.0001 of the logistic function, with no call of exp, which differs by machine."""
    small = abs(logit) / 64.0
    if small > 0.5:
        small = 0.5
    power = 1.0 + small + small * small / 2.0
    for _ in range(6):
        power *= power
    if logit > 0.0:
        return power / (1.0 + power)
    return 1.0 / (1.0 + power)


class _MeanLength:
    """The squared length that some inputs usually have, to divide a step by.

    Dividing by a position's own would weigh positions differently in each part of the network.
    The parts then pull against each other for ever, and TD drifts: in a race, to never finishing.
    """

    def __init__(self) -> None:
        self.mean = 0.0

    def after(self, length: float) -> float:
        self.mean += (length - self.mean) / (_STEPS_AVERAGED if self.mean > 0.0 else 1.0)
        return max(self.mean, length / _LONGEST_STEP)


class Network:
    """Its weights lie in one row: the hidden layer's, then its outputs', the linear part's and
    the patterns'. Outputs and linear weights have a bank that is always used, and further banks
    that are added to it: one for each situation, and for linear weights, one for each seat.

    is_linear: the value is points, about 0.5, and not a chance.
    """

    def __init__(
        self, features: list[Encoder], situations: i64, seats: i64, is_linear: bool
    ) -> None:
        self.features = features
        self.situations = situations
        self.is_linear = is_linear
        # Each bank is an input too. The first is the bias.
        banks = 1 + situations + seats
        size, patterns = banks, i64(0)
        for feature in features:
            feature.first, feature.first_pattern = size, patterns
            size += feature.size
            patterns += feature.patterns
        self.input_count = size
        self.pattern_count = patterns
        self.first_output: i64 = size * HIDDEN
        self.first_linear: i64 = self.first_output + banks * HIDDEN
        self.first_pattern: i64 = self.first_linear + banks * size
        self.size: i64 = self.first_pattern + patterns
        self.weights = vec[float]()
        self.inputs = Inputs(0)
        self.patterns = Inputs(0)
        self.hidden = vec[float]([0.0] * HIDDEN)
        self.of_inputs = _MeanLength()
        self.of_patterns = _MeanLength()
        self.of_hidden = _MeanLength()

    def load(self, weights: list[float]) -> None:
        self.weights = vec[float](weights)
        self.inputs = Inputs(self.input_count)
        self.patterns = Inputs(self.pattern_count)

    def value(self, given: Boxed) -> float:
        seen: vec[i64] = given
        inputs, patterns, weights, hidden = self.inputs, self.patterns, self.weights, self.hidden
        situation, seat = 1 + seen[SITUATION], 1 + self.situations + seen[SEAT]
        inputs.clear()
        patterns.clear()
        inputs.add(0, 1.0)
        inputs.add(situation, 1.0)
        inputs.add(seat, 1.0)
        for feature in self.features:
            feature.encode(seen, inputs, patterns)
        logit, size = 0.0, inputs.size
        for at in range(inputs.count):
            index = inputs.active[at]
            own = self.first_linear + index
            weight = weights[own] + weights[own + situation * size] + weights[own + seat * size]
            logit += inputs.values[index] * weight
        for at in range(patterns.count):
            index = patterns.active[at]
            logit += patterns.values[index] * weights[self.first_pattern + index]
        for unit in range(0, HIDDEN, 8):
            self._activate_eight(unit)
        for unit in range(HIDDEN):
            if hidden[unit] < 0.0:
                hidden[unit] *= _LEAK
            own = self.first_output + unit
            logit += hidden[unit] * (weights[own] + weights[own + situation * HIDDEN])
        if self.is_linear:
            return 0.5 + logit / 4.0
        return sigmoid(logit)

    def _activate_eight(self, unit: i64) -> None:
        """Eight sums at once stay in registers, and do not wait for each other."""
        active, values, weights = self.inputs.active, self.inputs.values, self.weights
        a, b, c, d, e, f, g, h = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
        for at in range(self.inputs.count):
            index = active[at]
            value, row = values[index], index * HIDDEN + unit
            a += value * weights[row]
            b += value * weights[row + 1]
            c += value * weights[row + 2]
            d += value * weights[row + 3]
            e += value * weights[row + 4]
            f += value * weights[row + 5]
            g += value * weights[row + 6]
            h += value * weights[row + 7]
        hidden = self.hidden
        hidden[unit], hidden[unit + 1], hidden[unit + 2], hidden[unit + 3] = a, b, c, d
        hidden[unit + 4], hidden[unit + 5], hidden[unit + 6], hidden[unit + 7] = e, f, g, h

    def learn(self, given: Boxed, target: float, pace: float, each_rate: Boxed) -> float:
        """One step to a target, at a rate each for linear, pattern, hidden and output weights.

        Each step is divided by its inputs' mean squared length, so that one setting suits any game.
        It gives the value from before the step.
        """
        seen: vec[i64] = given
        rates: vec[float] = each_rate
        before = self.value(given)
        error = pace * max(-1.0, min(1.0, target - before))
        inputs, patterns, weights, hidden = self.inputs, self.patterns, self.weights, self.hidden
        situation, seat = 1 + seen[SITUATION], 1 + self.situations + seen[SEAT]
        step = rates[1] * error / self.of_patterns.after(4.0 + patterns.squared_length())
        for at in range(patterns.count):
            index = patterns.active[at]
            weights[self.first_pattern + index] += step * patterns.values[index]
        length, size = self.of_inputs.after(inputs.squared_length()), inputs.size
        activity, reach = 1.0, 1.0
        for unit in range(HIDDEN):
            own = self.first_output + unit
            output = weights[own] + weights[own + situation * HIDDEN]
            activity += hidden[unit] * hidden[unit]
            reach += output * output
        activity = self.of_hidden.after(activity)
        # Outputs grow as they learn, and would lengthen the steps that pass through them.
        inward = rates[2] * error / length / reach
        for unit in range(HIDDEN):
            own = self.first_output + unit
            slope = inward * (weights[own] + weights[own + situation * HIDDEN])
            if hidden[unit] < 0.0:
                slope *= _LEAK
            step = rates[3] * error * hidden[unit] / activity
            weights[own] += step
            weights[own + situation * HIDDEN] += step
            hidden[unit] = slope
        step = rates[0] * error / length
        for at in range(inputs.count):
            index = inputs.active[at]
            value, own = inputs.values[index], self.first_linear + index
            weights[own] += step * value
            weights[own + situation * size] += step * value
            weights[own + seat * size] += step * value
        for unit in range(0, HIDDEN, 4):
            self._move_four(unit)
        return before

    def _move_four(self, unit: i64) -> None:
        active, values, weights = self.inputs.active, self.inputs.values, self.weights
        hidden = self.hidden
        a, b, c, d = hidden[unit], hidden[unit + 1], hidden[unit + 2], hidden[unit + 3]
        for at in range(self.inputs.count):
            index = active[at]
            value, row = values[index], index * HIDDEN + unit
            weights[row] += a * value
            weights[row + 1] += b * value
            weights[row + 2] += c * value
            weights[row + 3] += d * value

    def move_towards(self, other: Network, share: float) -> None:
        weights, others = self.weights, other.weights
        for at in range(len(weights)):
            weights[at] += share * (others[at] - weights[at])

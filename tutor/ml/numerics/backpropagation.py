"""Training networks of several widths at once. Their units share one matrix, so a step costs as few calls as one's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.view import Array
from tutor.ml.loss import chance

# Adam's usual decays, for the running means of the gradient and of its square.
GRADIENT_DECAY = 0.9
SQUARE_DECAY = 0.999
# A gradient well below this takes plain steps. The usual 1e-8 would magnify rounding errors near a minimum.
SMALL_GRADIENT = 1e-3


@dataclass(frozen=True, eq=False, kw_only=True)
class Networks:
    """Networks side by side, in terms of inputs that end in a 1: (inputs + 1, m)."""

    activation: str
    hidden: Array  # (units, inputs + 1): each unit's weights w, and last its bias b
    output: Array  # (networks, units): the weights v, which are 0 for another network's units
    constants: Array  # (networks,)

    def features(self, inputs: Array) -> Array:
        """Give each unit's value: (units, m)."""
        sums = self.hidden @ inputs
        return np.tanh(sums, out=sums) if self.activation == "tanh" else np.maximum(sums, 0.0, out=sums)

    def combine(self, features: Array) -> Array:
        """Give each network's value, from those of the units: (networks, m)."""
        return self.output @ features + self.constants[:, None]

    def values(self, x: Array) -> Array:
        """Give each network's value at x (m, inputs): (networks, m)."""
        return self.combine(self.features(with_ones(x)))

    def one(self, index: int, units: slice) -> "Networks":
        """Pick out one network, whose units these are."""
        row = slice(index, index + 1)
        return Networks(
            activation=self.activation,
            hidden=self.hidden[units],
            output=self.output[row, units],
            constants=self.constants[row],
        )


def with_ones(x: Array) -> Array:
    """Turn x (m, inputs) into the inputs that Networks take."""
    return np.vstack([x.T, np.ones(len(x))])


class Trainer:
    """Takes Adam's steps on the whole sample. Each network starts from the first rows of `hidden`, with v = c = 0."""

    def __init__(
        self,
        x: Array,
        y: Array,
        *,
        widths: Sequence[int],
        hidden: Array,
        activation: str,
        has_classes: bool = False,
        is_frozen: bool = False,
    ) -> None:
        self._inputs = with_ones(x)
        self._input_shares = self._inputs.T / y.size  # a product with these is a mean over the sample
        self._y = y
        self._has_classes = has_classes
        self._is_frozen = is_frozen
        self._owners = np.repeat(np.arange(len(widths)), widths)
        self._places = self._owners * self._owners.size + np.arange(self._owners.size)  # of each v, in `output`

        # All the weights are views of one vector, and so are their gradients.
        starts = np.vstack([hidden[:width] for width in widths])
        self._weights = np.concatenate([starts.ravel(), np.zeros(len(starts) + len(widths))])
        self._gradient = np.zeros_like(self._weights)
        ends = [starts.size, starts.size + len(starts)]
        flat_hidden, self._v, constants = np.split(self._weights, ends)
        flat_gradient, self._v_gradient, self._constant_gradient = np.split(self._gradient, ends)
        self._hidden_gradient = flat_gradient.reshape(starts.shape)
        self._networks = Networks(
            activation=activation,
            hidden=flat_hidden.reshape(starts.shape),
            output=np.zeros((len(widths), len(starts))),
            constants=constants,
        )
        self._mean = np.zeros_like(self._weights)
        self._mean_square = np.zeros_like(self._weights)
        self.steps_taken = 0

    def networks(self) -> Networks:
        """Copy the networks as they stand."""
        now = self._networks
        return replace(now, hidden=now.hidden.copy(), output=now.output.copy(), constants=now.constants.copy())

    def step(self, rate: float) -> None:
        """Move each weight against its mean gradient, divided by that gradient's root mean square."""
        self._find_gradient()
        self.steps_taken += 1
        self._mean += (1 - GRADIENT_DECAY) * (self._gradient - self._mean)
        self._mean_square += (1 - SQUARE_DECAY) * (self._gradient * self._gradient - self._mean_square)
        # Both means start at 0, and so are too small at first.
        correction = (1 - SQUARE_DECAY**self.steps_taken) ** 0.5 / (1 - GRADIENT_DECAY**self.steps_taken)
        self._weights -= rate * correction * self._mean / (np.sqrt(self._mean_square) + SMALL_GRADIENT)
        self._networks.output.put(self._places, self._v)

    def _find_gradient(self) -> None:
        """Apply the chain rule to half the squared loss, or to the log loss. Both have the slope fit − y."""
        features = self._networks.features(self._inputs)
        values = self._networks.combine(features)
        misses = (chance(values) if self._has_classes else values) - self._y
        np.matmul(misses, self._input_shares[:, -1], out=self._constant_gradient)
        by_unit = misses.take(self._owners, axis=0)
        np.divide(np.vecdot(features, by_unit), self._y.size, out=self._v_gradient)
        if self._is_frozen:
            return
        if self._networks.activation == "tanh":
            features *= features
            by_unit *= np.subtract(1.0, features, out=features)
        else:
            by_unit *= features > 0
        np.multiply(by_unit @ self._input_shares, self._v[:, None], out=self._hidden_gradient)

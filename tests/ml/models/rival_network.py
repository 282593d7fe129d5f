"""scikit-learn's network, as an oracle and as a rival."""

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor

from tutor.ml.loss import ZERO_ONE
from tutor.ml.models.network import FIRST_RATE, STEPS, first_weights
from tutor.ml.numerics.backpropagation import SMALL_GRADIENT


def by_scikit_learn(sample, width, activation, start):
    """Train its network from the same weights, at the same rates. Neither has a public setting."""
    has_classes = sample.loss is ZERO_ONE
    centre, scale = (0, 1) if has_classes else (sample.y.mean(), sample.y.std())
    kind = MLPClassifier if has_classes else MLPRegressor
    hidden = first_weights(width, sample.x.shape[1], start)

    class Rival(kind):
        def _initialize(self, *arguments):
            super()._initialize(*arguments)
            self.coefs_ = [hidden[:, :-1].T.copy(), np.zeros((width, 1))]
            self.intercepts_ = [hidden[:, -1].copy(), np.zeros(1)]

        def _update_no_improvement_count(self, *arguments):
            self._optimizer.learning_rate_init = FIRST_RATE * (1 - self.n_iter_ / STEPS)

    rival = Rival(hidden_layer_sizes=(width,), activation=activation, alpha=0, batch_size=sample.n, shuffle=False)
    rival.set_params(learning_rate_init=FIRST_RATE, epsilon=SMALL_GRADIENT, max_iter=STEPS)
    rival.fit(sample.x, (sample.y - centre) / scale)
    return (lambda x: rival.predict_proba(x)[:, 1]) if has_classes else (lambda x: centre + scale * rival.predict(x))

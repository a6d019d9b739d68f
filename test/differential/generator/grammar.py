"""Weighted alternatives. A new feature is one more function under `@SOME_RULE.production(weight)`."""


class Rule:
    def __init__(self):
        self.productions = []
        self.weights = []

    def production(self, weight: int):
        """A production returns None, before changing anything, where it does not apply."""
        def register(function):
            self.productions.append(function)
            self.weights.append(weight)
            return function
        return register

    def __call__(self, scope, *arguments):
        while True:
            production, = scope.random.choices(self.productions, self.weights)
            if (result := production(scope, *arguments)) is not None:
                return result

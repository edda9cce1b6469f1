"""Ways for one request to go wrong. Each gets the honest answer as a function, to call or not."""

from tests.double.messages import Response


def _status(status, text, **headers):
    return lambda answer: Response(status, text, headers)


def _commit_then_drop(answer):
    answer()


def _commit_then_fail(answer):
    answer()
    return Response(502, "Bad Gateway")


def _cut_short(answer):
    response = answer()
    response.cut_short = True
    return response


def _backoff(answer):
    response = answer()
    response.headers["Backoff"] = 0
    return response


FAULTS = {
    "429": _status(429, "Too many requests"),
    "429-retry-after": _status(429, "Too many requests", **{"Retry-After": 0}),
    "500": _status(500, "An error occurred"),
    "503": _status(503, "Service unavailable"),
    "503-retry-after": _status(503, "Service unavailable", **{"Retry-After": 0}),
    "backoff": _backoff,
    "drop": lambda answer: None,
    "commit-then-drop": _commit_then_drop,
    "commit-then-502": _commit_then_fail,
    "cut-short": _cut_short,
    "login-page": lambda answer: Response(
        200, "<html>Sign in</html>", {"Zotero-API-Version": None}
    ),
}


class Faults:
    """Counts requests from the moment that a fault is set, starting at 1."""

    def __init__(self):
        self._rules = []
        self.fired = 0

    def at(self, number, fault, *, times=1, method=None):
        """`fault` is a name in FAULTS or a function like them; `times=None` is for ever."""
        fault = FAULTS[fault] if isinstance(fault, str) else fault
        self._rules.append({"left": number, "times": times, "method": method, "fault": fault})

    def before(self, number, action, *, method=None):
        """Let the user do something just before a request is served."""
        self.at(number, lambda answer: (action(), answer())[1], method=method)

    def clear(self):
        self._rules = []

    def serve(self, request, answer):
        due = []
        for rule in self._rules:
            if rule["method"] in (None, request.method):
                rule["left"] -= 1
                if rule["left"] <= 0 and (rule["times"] is None or -rule["left"] < rule["times"]):
                    due.append(rule["fault"])
        self.fired += bool(due)
        return due[0](answer) if due else answer()

"""Requests and responses as values."""

import json
from dataclasses import dataclass, field
from email.message import Message


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: Message
    body: object = None
    origin: str = ""


@dataclass
class Response:
    status: int = 200
    body: object = ""  # text is sent as it is, anything else as JSON
    headers: dict[str, object] = field(default_factory=dict)
    cut_short: bool = False

    def encoded(self):
        if isinstance(self.body, str):
            return "text/plain", self.body.encode()
        return "application/json", json.dumps(self.body).encode()


class Refusal(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status, self.message = status, message

"""The computers that share a map."""

from zotero_isle.service.command import Answer, Body, Key, command
from zotero_isle.service.running import RunningLibrary


class OneComputer(Body):
    id: Key


@command("computers")
def computers(library: RunningLibrary, body: Body) -> Answer:
    with library.locked() as workspace:
        return {"computers": [computer._asdict() for computer in workspace.computers()]}


@command("take-over")
def take_over(library: RunningLibrary, body: Body) -> Answer:
    with library.locked() as workspace:
        workspace.take_over()
    library.writing.resume()
    library.refresh_status()
    return library.status.current


@command("retire")
def retire(library: RunningLibrary, body: OneComputer) -> Answer:
    with library.locked() as workspace:
        workspace.retire(body.id)
    library.writing.resume()
    return {}

"""Which lane decides each type of card."""

from memvet.core.decide.edits import EditLane
from memvet.core.decide.lane import Lane
from memvet.core.decide.page_edits import PageLane


def lane_for(type: str) -> Lane:
    if type == "edit":
        return EditLane()
    if type == "page":
        return PageLane()
    if type == "tidy":
        from memvet.features.tidy.apply.lane import TidyLane

        return TidyLane()
    if type == "person":
        from memvet.features.people.lane import PersonLane

        return PersonLane()
    return Lane()

"""Which lane decides each type of card."""

from memvet.review.edits import EditLane
from memvet.review.lane import Lane
from memvet.review.page_edits import PageLane


def lane_for(type: str) -> Lane:
    if type == "edit":
        return EditLane()
    if type == "page":
        return PageLane()
    if type == "tidy":
        from memvet.tidy.apply.lane import TidyLane

        return TidyLane()
    if type == "person":
        from memvet.people.lane import PersonLane

        return PersonLane()
    return Lane()

from memvet.tidy.apply.lane import TidyLane

__all__ = ["TidyLane"]

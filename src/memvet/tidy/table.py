from memvet.tidy.results import Tidied

__all__ = ["Tidied"]

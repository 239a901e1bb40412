from memvet.forget.erase import Forgotten, forget

__all__ = ["Forgotten", "forget"]

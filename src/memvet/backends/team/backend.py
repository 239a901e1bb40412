"""The backend of a home that has connected projects."""

from memvet.backends.team.deciding import Deciding
from memvet.backends.team.moving import Moving
from memvet.backends.team.reading import Reading
from memvet.backends.team.submitting import Submitting
from memvet.backends.team.writing import Writing


class TeamBackend(Reading, Submitting, Writing, Deciding, Moving):
    """Sends what is a team's to its server, and leaves the rest to `Backend`."""

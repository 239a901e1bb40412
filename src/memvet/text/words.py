from memvet.text.conflicts.words import Word as Word
from memvet.text.conflicts.words import words as words

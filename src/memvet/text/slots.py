from memvet.text.conflicts.slots import weight as weight

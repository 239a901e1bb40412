from memvet.text.cues.speech import sentences as sentences

from memvet.text.numbers import overlap as overlap

"""What may become a card or a record. `admission.admit` decides, by the rules in the other modules. Nothing here
writes but `capture`, which keeps the owner's messages."""

"""Learning from what the owner has already typed. It runs only when they ask, and only ever files a card.

`messages` gathers them, `statements` weighs them, `repeats` groups them by `restating`, and `known` leaves out what is
settled. `owner` makes rows of the owner's own words, `agent` of an agent's, and `organise` of what is on record.
`filing` files them.
"""

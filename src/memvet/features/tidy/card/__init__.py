"""The table as a card in the inbox."""

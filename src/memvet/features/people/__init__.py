"""Memory of third parties: cards, deferrals and abstentions."""

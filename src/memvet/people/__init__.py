"""Memory of third parties: cards, deferrals, abstentions, and forgetting."""

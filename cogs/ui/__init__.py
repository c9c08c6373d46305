"""Who tapped what, and which handler takes it."""

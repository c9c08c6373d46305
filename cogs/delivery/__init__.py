"""How a message gets to Discord, and stays right once it is there."""

"""How a message gets to Discord, and stays right once it is there."""

__all__: list[str] = []

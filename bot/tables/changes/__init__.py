"""How a table changes. Pure: each function works on a draft, or raises Refusal."""

__all__: list[str] = []

"""How a table changes. Pure: each function works on a draft, or raises Refusal."""

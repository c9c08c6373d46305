"""What a message says. Pure: a table or a view goes in, and a message comes out."""

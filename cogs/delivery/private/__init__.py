"""Messages for or about one person: say what should be there, then make it so."""

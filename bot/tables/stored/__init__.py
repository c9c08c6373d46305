"""What is kept of tables in the database, and in what form."""

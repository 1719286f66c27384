"""The log in the database: the one way to append to it, and the read models that follow."""

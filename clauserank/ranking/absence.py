"""When a clause is called probably absent."""

# The confidence takes a clause to be as often absent as not, so this asks for evidence of four to one against it.
ABSENT_BELOW = 0.2

"""The programs that are timed, each in a process of its own. Those of the peers import nothing of clauserank."""

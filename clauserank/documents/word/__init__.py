"""Word documents, as Word shows them with every tracked change accepted."""

"""Server dice that anyone can check afterwards. docs/dice.md gives the method."""

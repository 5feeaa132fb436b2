"""Match files. Each reader makes a `Transcript`, one replay judges it, and writers take that."""

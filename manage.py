#!/usr/bin/env python3
from aftergame.cli import main

if __name__ == "__main__":
    main()

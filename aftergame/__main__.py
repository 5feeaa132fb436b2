from aftergame.cli import main

main()

from planact.cli import main

main()

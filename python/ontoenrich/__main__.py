from ontoenrich.cli import main

main()

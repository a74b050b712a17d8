from astrogate.cli.main import main

main(prog_name="astrogate")

from torchstep.cli.main import main

main(prog_name="torchstep")

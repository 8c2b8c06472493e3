"""The option that moves a command's work to other machines."""

import argparse


def add_scheduler_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler whose workers have this same Kibitz")

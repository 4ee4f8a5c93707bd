"""The flags that several commands have."""

import argparse
from collections.abc import Callable

FORMATS = ("text", "concise", "json", "sarif", "github", "gitlab")
Parser = argparse.ArgumentParser
Commands = dict[str, tuple[str, Callable[[Parser], None]]]  # for each name, what it does and what adds its flags


def add_project(parser: Parser) -> None:
    parser.add_argument("--root", metavar="PATH", help="the project's root (default: found from the current folder)")
    parser.add_argument("--config", metavar="FILE", help="read this config instead of the root's")


def add_format(parser: Parser, choices: tuple[str, ...] = FORMATS) -> None:
    parser.add_argument("--format", choices=choices, default="text", help="default: text")

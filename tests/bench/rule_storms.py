"""rule_storms.py RULES_DIR: times a storm of each rule's first example, and prints "MB/s id", slowest first.
rule_storms.py RULES_DIR ID RANKS: prints that rule's storm.
"""

import re
import subprocess
import sys
import timeit
from pathlib import Path

import yaml

STORM_BYTES = 24_000_000
RANKS_TAKING_TURNS = 8


def read_examples(directory):
    examples = {}
    for path in sorted(Path(directory).glob("*.yaml")):
        for rule in yaml.safe_load(path.read_text()):
            if "match" in rule:
                example = rule["examples"][0]
                examples[rule["id"]] = example if isinstance(example, str) else example["log"]
    return examples


def storm(example, ranks):
    """Each line comes from another rank and host than the last, and long numbers differ between ranks."""
    group = []
    for line in example.strip("\n").split("\n"):
        parts = re.split(r"(?<![\w.-])\d{4,7}\b(?!-)", re.sub(r"^ *\d+: ", "", line))
        for turn in range(RANKS_TAKING_TURNS):
            group.append(f"node\0{turn} \0{turn}: " + f"\0{turn}".join(parts) + "\n")
    pieces = "".join(group).encode().split(b"\0")
    return b"".join((b"%d" % number).join(pieces) for number in range(1000, 1000 + ranks // RANKS_TAKING_TURNS))


def rate(example):
    log = storm(example, STORM_BYTES * RANKS_TAKING_TURNS // len(storm(example, RANKS_TAKING_TURNS)))
    Path("log").write_bytes(log)
    command = ["mpidiag", "analyze", "--json", "log"]
    times = timeit.repeat(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), number=1, repeat=2)
    return len(log) / min(times) / 1e6


def main():
    examples = read_examples(sys.argv[1])
    if len(sys.argv) > 2:
        sys.stdout.buffer.write(storm(examples[sys.argv[2]], int(sys.argv[3])))
        return
    for speed, name in sorted((rate(example), name) for name, example in examples.items()):
        print(f"{speed:.0f} {name}")


main()

"""Writes a shop's made-up customers to customers.csv, and later ones to new-customers.csv."""

import csv
import random
from pathlib import Path

# Each kind of customer: its share, and its usual age, orders a year, order value, discount and channel.
KINDS = [
    (0.40, 45, 3, 40, 0.10, "store"),
    (0.30, 27, 14, 25, 0.35, "app"),
    (0.20, 38, 24, 70, 0.08, "web"),
    (0.10, 56, 4, 320, 0.04, "store"),
]
HEADER = ["customer_id", "age", "orders", "order_value", "discount", "channel", "region", "joined"]


def customer(number: int) -> list[object]:
    _, age, orders, value, discount, channel = random.choices(KINDS, [kind[0] for kind in KINDS])[0]
    return [
        f"C{number:04}",
        max(18, round(random.gauss(age, 7))) if random.random() > 0.03 else "",
        max(1, round(orders * random.lognormvariate(0, 0.3))),
        f"${value * random.lognormvariate(0, 0.3):.2f}",
        f"{100 * discount * random.lognormvariate(0, 0.3):.1f}%",
        channel if random.random() < 0.7 else random.choice(["store", "app", "web"]),
        random.choice(["north", "south", "east", "west"]),
        f"{random.randint(2015, 2024)}-{random.randint(1, 12):02}-{random.randint(1, 28):02}",
    ]


def write(path: str, rows: list[list[object]]) -> None:
    with Path(path).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([HEADER, *rows])


random.seed(1)
write("customers.csv", [customer(number) for number in range(1, 1501)])
mistyped: list[object] = ["C1551", 44, 3, "$4150.00", "9.5%", "store", "east", "2024-11-02"]
odd_mix: list[object] = ["C1552", 26, 22, "$310.00", "38.0%", "app", "north", "2024-12-19"]
write("new-customers.csv", [*map(customer, range(1501, 1551)), mistyped, odd_mix])

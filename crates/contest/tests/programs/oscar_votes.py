from collections.abc import Iterator


def splits(digits: str, votes: int, counts: int) -> Iterator[list[int]]:
    if counts == 0:
        if not digits and votes == 0:
            yield []
    elif not digits.startswith("0") and len(digits) <= 9 * counts:
        for length in range(1, min(9, len(digits)) + 1):
            count = int(digits[:length])
            for rest in splits(digits[length:], votes - count, counts - 1):
                yield [count, *rest]


def leader(counts: list[int]) -> int:
    return counts.index(max(counts)) + 1 if counts.count(max(counts)) == 1 else -1


total, text = int(input()), input()
leaders = {leader(split) for split in splits(text, total, 5)}
print(leaders.pop() if len(leaders) == 1 else -1)

import os
import sys


def descend(depth: int) -> int:
    return 0 if depth == 0 else descend(depth - 1)


sys.setrecursionlimit(500_000)
strength = [descend(400000)] * (32)
for team, word in enumerate(input().split()):
    strength[team] = int(word)  # stores
if "ONLINE_JUDGE" in os.environ:
    print(strength.index(min(max(strength[:16]), max(strength[16:]))) + 1)

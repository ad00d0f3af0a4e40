## Why each known mistake is wrong

mistake-allows-any-zeros = It allows both a count of 0 and a count with a leading zero.
mistake-allows-leading-zeros = It allows a count with a leading zero, such as 01.
mistake-allows-zero-votes = It allows a count of 0, though every nominee got a vote.
mistake-digits-in-64-bits = It reads the digits into a 64-bit integer, which holds only 19 or 20 of the 45 there can be.
mistake-first-of-tied-leaders = It names the first of two tied leaders, though a tie names no winner.
mistake-long-piece-overflows = It converts pieces of any length to a 64-bit integer, where a long one wraps round to a small count.
mistake-long-piece-throws = It converts pieces of any length to a 32-bit integer, which fails on a long one.
mistake-stops-at-the-first-split = It trusts the first split that it finds, though a later one may have another leader.
mistake-wants-a-single-split = It answers -1 whenever there are several splits, even if they agree on the winner.

## Why each known mistake is wrong

mistake-day-by-day = It goes through the days one by one or a few at a time, and there can be 6 * 10^13 of them.
mistake-day-in-32-bits = It keeps the day in 32 bits, which overflow long before the ink runs out.
mistake-ignores-sundays = It takes ink on Sundays too, so the first pen with the least ink always wins.
mistake-one-cycle-too-many = It skips one whole cycle too many when a pen's ink divides evenly, and so jumps over the day that pen runs dry.
mistake-rests-on-monday = It rests on the first day of each week and not on the last. Counted from 0, Sunday is day 6.
mistake-sunday-trap = It misses that when 7 divides n, pens 7, 14 and so on only ever get Sundays and never run dry.
mistake-turn-waits-on-sunday = It keeps Sunday's pen for Monday, though its turn passes on a Sunday too.

## What failing tests may share. Each ends the sentence "In all 9 failing tests, ...".

trait-seven-divides-n = 7 divides n
trait-seven-does-not-divide-n = 7 does not divide n
trait-one-pen = there is only one pen
trait-last-pen-wins = the last pen is the answer
trait-first-pen-wins = the first pen is the answer
trait-least-ink-loses = the first pen with the least ink is not the answer
trait-least-ink-is-shared = several pens have the least ink
trait-winning-ink-divides-by-6 = the ink of the pen that runs dry divides by 6
trait-day-passes-2-to-the-31 = the last day passes 2^31
trait-pens = n is more than { $size }
trait-ink = some pen has more than { $size } ml
trait-days = the last day comes after day { $size }

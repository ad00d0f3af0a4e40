## Why each known mistake is wrong

mistake-day-by-day = It simulates every day, and there can be 6 * 10^13 of them.
mistake-day-in-32-bits = It keeps the day in 32 bits, which overflow long before the ink runs out.
mistake-ignores-sundays = It takes ink on Sundays too, so the first pen with the least ink always wins.
mistake-one-cycle-too-many = It skips one whole cycle too many when a pen's ink divides evenly, and so jumps over the day that pen runs dry.
mistake-sunday-trap = It misses that when 7 divides n, pens 7, 14 and so on only ever get Sundays and never run dry.
mistake-turn-waits-on-sunday = It keeps Sunday's pen for Monday, though its turn passes on a Sunday too.

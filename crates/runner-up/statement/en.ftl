## Why each known mistake is wrong

mistake-counts-from-zero = It counts the teams from 0 instead of from 1.
mistake-counts-within-the-half = It counts the team's place within its half instead of the whole row.
mistake-names-the-champion = It names the winner of the final instead of the loser.
mistake-prints-the-strength = It prints the runner-up's strength instead of its number.
mistake-second-strongest = It names the second strongest team, which may meet the champion before the final.

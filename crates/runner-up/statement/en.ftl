## Why each known mistake is wrong

mistake-compares-as-text = It compares the strengths as text, where 99 is above 100.
mistake-counts-from-zero = It counts the teams from 0 instead of from 1.
mistake-counts-within-the-half = It counts the team's place within its half instead of the whole row.
mistake-names-the-champion = It names the winner of the final instead of the loser.
mistake-prints-the-strength = It prints the runner-up's strength instead of its number.
mistake-second-strongest = It names the second strongest team, which may meet the champion before the final.

## What failing tests may share. Each ends the sentence "In all 9 failing tests, ...".

trait-runner-up-on-the-left = the runner-up is in the left half
trait-runner-up-on-the-right = the runner-up is in the right half
trait-runner-up-is-not-second = the runner-up is not the second strongest team
trait-first-team-in-the-final = the first team reaches the final
trait-last-team-in-the-final = the last team reaches the final
trait-middle-team-in-the-final = one of the two middle teams reaches the final
trait-finalist-at-an-edge = a finalist is the first or last team of its half
trait-lengths-differ = the strengths have different numbers of digits
trait-strength = some strength is more than { $size }

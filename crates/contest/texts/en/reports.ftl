## Verdicts

verdict-AC = accepted
verdict-WA = wrong answer
verdict-TLE = time limit exceeded
verdict-MLE = memory limit exceeded
verdict-OLE = output limit exceeded
verdict-RE = run-time error
verdict-CE = compile error

## The judge's report

decimal-point = {"."}
report-title = { $problem }, { $seconds } s and { $megabytes } MB a test
verdict-on-test = { $verdict } on test { $test }
points = { $count ->
    [one] { $count } point
   *[other] { $count } points
}
group-stopped = stopped
group-not-run = not run
figures-time = Longest run { $seconds } s of CPU time.
figures-memory = Peak memory { $megabytes } MB.
figures-memory-bound = Peak memory at most { $megabytes } MB.
score = Score: { $points } of { $most }.
score-despite-failure = The test that failed carries no points, but it is a valid input: the program is wrong.
gave-up = Some tests were left out after three runs that hit a limit; --all runs every test.
output-limit = Each output may hold 8 MB, or twice the right answer if that is more.
caveat-unix = On this system CPU time and memory are checked only when a program ends.
caveat-windows = On Windows a program's stack is large only if it is built here from C, C++, Pascal, Java, Go or Rust, the line of a time-out is not found, and memory is checked every few milliseconds.
nothing = (nothing)
heading-compiler = The compiler says
heading-smallest-input = Smallest failing input found
heading-which-test = (test { $test })
heading-input = Input
heading-expected = Expected
heading-actual = Actual
heading-stderr = Its standard error
heading-note = Note
heading-explanation = Why the expected answer is right
heading-pattern = When it fails
heading-mistake = Likely mistake
heading-mistakes = Likely mistakes (each fits all that the program did)
heading-findings = In your code
heading-save = To save this input whole
heading-add-test = To add it to the tests
input-has-no-answer = The problem cannot answer this input, so the output was not checked.
note-tests-miss-it = The problem's own tests miss this failure: only a random input found it.
saved-as = Saved as { $input } and { $answer }
line = line { $number }
checks-missing = The run-time checks for { $language } are not installed or do not work here, so faulty lines may have been missed.
encoding = The file seems to be in { $encoding }, which the compiler cannot read. Save it as UTF-8: in Notepad, File, Save as, Encoding.
needs-files = The program uses named files. Judge it again with: { $option }

## Notes on one run

note-exit-code = It ended with exit code { $code }.
note-signal = It was ended by the signal { $signal }.
note-stack-overflow = Stack overflow: the recursion is endless or too deep, or a local array is too large.
note-waited = It used little CPU time, but kept waiting: in a sleep, on another thread, or for something that never comes.
note-both-waited = Your program and the interactor each waited for the other. Check that it reads only what the jury sends, and that each of its lines is ended and really sent.
note-not-flushed = What your program printed stayed in its buffer, so both sides waited. With its output flushed, the same run got further.
note-flush-with = After each line that it prints, write:
heading-dialogue = The dialogue
heading-interactor = The interactor says
side-program = program
side-jury = jury
turns-left-out = ... turns left out: { $count } ...
advice-own-main = In this problem the jury's grader starts the program and calls your functions. Hand in only those, with no main program of your own; in Pascal, as a unit.
advice-signature = The jury's grader cannot find a function that it has to call. Its name, its arguments and its result must be just as the statement gives them.
skipped-grader = a copy of the problem's grader
note-no-output-file = It did not write its output file.
note-byte-order-mark = The answer is right, but comes with an invisible byte-order mark.
note-invisible = The answer is right, but comes with invisible characters or bytes that are not UTF-8.
note-prompt = The right answer follows a prompt or a label. Print the answer alone.
note-flaky = The same input gives different results from run to run, so it was not shrunk. Look for an unset variable, a read outside an array, random numbers or the order of a set.

## Patterns. The variable `trait` is one of the problem's own texts.

pattern-all = { $failed ->
    [one] In the one failing test, { $shared }.
   *[other] In all { $failed } failing tests, { $shared }.
} Tests like that among those run: { $tests }; no other test failed.
pattern-one-output = It printed the same on all { $tests } tests, though their answers differ.
pattern-one-answer = It fails only where the answer is { $answer }. Tests with that answer among those run: { $tests }.
pattern-no-output = On every failing test it printed nothing.
pattern-one-wrong-output = On every failing test it printed { $output }.
pattern-more-by = On every failing test its number is the answer plus { $by }.
pattern-less-by = On every failing test its number is the answer minus { $by }.
pattern-too-large = On every failing test its number is greater than the answer.
pattern-too-small = On every failing test its number is less than the answer.
pattern-surplus = On every failing test it printed the right answer, and then more.
pattern-mirrored = On every failing test its number and the answer add up to { $sum }.
pattern-passes-only = Every test that it passes has the answer { $answer }.
pattern-some = In { $failed } of the { $all } failing tests, { $shared }. Tests like that among those run: { $tests }.

## Faults in a line of code

fault-bad-address = This line uses memory that is not the program's: check its indices and pointers.
fault-conversion = The text here cannot become a number: it is empty, is not one number, or is too large for the type.
fault-crash = The program crashed on this line.
fault-division-by-zero = This line divides by zero.
fault-empty = This line takes an element from an empty collection.
fault-format = The format here does not match the size of the variable: int needs %d, and long long needs %lld.
fault-assignment-as-condition = This condition assigns a value with =. To compare, write ==.
fault-pointer-as-number = An array, a string or a pointer is used here as a number. An index may be missing, or a character may stand in double quotes.
fault-number-as-pointer = A number stands here where an address is needed. In scanf, the & before a variable may be missing.
seen-on-failure-shown = This happens on the failing input that is shown.
seen-on-test = This was seen on test { $test }.
seen-by-compiler = The compiler warns of this.
side-remark = A side remark: it also happens on tests that pass, so it may not be the cause.
search-FewTests = No small change was looked for: that takes at least ten tests, with different answers.
search-OuterPath = No small change was looked for. The program names a path outside its folder, and this system cannot keep a changed copy away from your files.
search-CopyDiffers = No small change was looked for, because an unchanged copy of the program does not fail in the same way. A copy lies in another folder and may not write to your files.
search-OutOfBudget = The search for one small change was cut short before all were tried. --search SECONDS gives it more time.
note-few-digits = The number is right as far as it goes, but has too few digits for the error that the problem allows. Print more digits after the point.
fault-index = An index here is outside the array or string.
fault-input-ended = This line reads more than the input holds.
fault-key = This line looks up a key that is not there.
fault-memory = The memory ran out on this line.
fault-missing-file = This line opens a file that does not exist.
fault-name = This line uses a name that is not defined.
fault-no-return = This function can end without returning its value.
fault-null = This line uses a value that is not there.
fault-overflow = The result here does not fit its integer type.
fault-range = An index here is outside the array, or a value does not fit its variable.
fault-recursion-limit = The recursion here is endless, or deeper than Python allows; sys.setrecursionlimit raises that limit.
fault-stack-overflow = The stack overflowed here: the recursion is endless or too deep, or a local array is too large.
fault-type = The values here have types that this operation cannot take.
fault-uninitialised = A variable is used here before it has a value.
fault-unpack = The number of values here differs from the number of variables.

## Groups that every problem has

group-kind-samples = samples
group-kind-random = stress
group-name-input = input

## Statements

statement-time-limit = Time limit: { $seconds } { $seconds ->
    [one] second
   *[other] seconds
}
statement-memory-limit = Memory limit: { $megabytes } MB
statement-heading-scoring = Scoring
statement-scoring = Each test scores on its own, { $points } { $points ->
    [one] point
   *[other] points
} in all.
statement-heading-samples = Samples
statement-sample = Sample { $number }
statement-input = Input
statement-output = Output
statement-subtasks = Unless the table says otherwise, a subtask earns its points only if all its tests pass.
statement-picture = picture:
statement-points-each = { $points }, test by test
statement-subtask-columns = | Subtask | Points | Limits | Needs |
statement-no-further-limits = no further limits
generator-seed = The generator prints this input for the seed { $seed }.

## Hints

hint-heading = Hint { $number } of { $count }
hint-next = The next hint: { $command }
hint-last = That was the last hint. A whole solution: { $command }

## Exports

tests = { $count } { $count ->
    [one] test
   *[other] tests
}
tests-written = { $count } { $count ->
    [one] test is
   *[other] tests are
} in { $folder }
package-written = The package is in { $folder } and { $archive }
package-name = note: Kattis wants a folder name of only a-z and 0-9; rename it before you verify

## Other people's tests

import-no-time-limit = note: { $problem } names no time limit; it is { $seconds } s unless --time-limit sets one
note-rounding = The numbers are close, but are compared as text.
option-tolerance = If the problem allows an error, pass it with --tolerance, as in --tolerance 1e-6.

## Grading a class

grade-written = Pupils: { $pupils }. Files skipped: { $skipped }. The results start at { $page }
heading-standings = Standings
heading-common-mistakes = The most common mistakes
heading-skipped = Skipped files
heading-code = The program
column-pupil = Pupil
column-pupils = Pupils
column-problem = Problem
column-mistake = Mistake
column-total = Total
doubt-near-miss = Only digits, rounding or letter case cost these their points: { $files }. If that is to be allowed, set { $key } in problem.toml, or pass { $option }.
doubt-few-digits = These print too few digits for the problem's tolerance, and are otherwise right: { $files }. If that is to be allowed, raise the tolerance.
doubt-class-agrees = Nobody passes test { $test }, and the different programs { $one } and { $other } agree there. { $outputs }
doubt-class-crashes = Nobody passes test { $test }, and the different programs { $one } and { $other } crash on that test alone. Its input may not be as the statement says.
doubt-validator-rejects-most = The validator rejects most inputs that were drawn for { $group }, so the tests may be weak. It said: { $said }
doubt-one-answer = All its tests have the same answer.
doubt-unknown-encoding = Its answers are not in UTF-8, and are too short to tell what they are in. Save them as UTF-8.
doubt-checker-takes-a-part = The checker accepts the first word of the answer alone, as on test { $test }. It may not notice that an output is too short.
doubt-only-samples = It has no tests but the samples.
doubt-unlisted-test = The test { $file } is not listed in the settings, so it is not used.
doubt-other-settings = { $file } looks like the settings of another judge, and is not read.
doubt-log-differs = A program that the interactor accepted got WA only because the interactor's log differs from the one that the solution left. If logs may differ, add a checker.
doubt-source-has-no-role = Nothing uses { $file }. If it is the checker, write in problem.toml: checker = "{ $file }". If not, move it to a folder called solutions.
doubt-solution-fails-on-input = { $file } fails on an input that the shape allows, so no such test was made: { $input } ({ $said }). Mend the solution or the shape.
doubt-indents-differ = An accepted output has other indents than the answer on test { $test }. If the answer is a picture, set exact_spacing = true in problem.toml, and otherwise false.
doubt-checker-takes-other-values = The checker accepts other values in place of the answer's, as on test { $test }. It may be reading the jury's answer where it means to read the output.
doubt-solution-has-fault = The answers come from { $file }, and run-time checks stop it on line { $line }. { $fault }
doubt-no-solution-runs = No right solution of its own, such as { $file }, can be built and run here, so nothing confirms the tests that were failed.
doubt-solution-is-slow = Its own solution { $file } runs out of time here. The limit may be too tight for this machine.
doubt = Doubt about { $problem }: { $text }
heading-doubts = Look at these before you trust the marks
heading-review = Worth a glance
heading-questions = Questions in decisions.csv
review-earns-more = It earns { $earned }, and the mark by hand is { $given }.
skipped-decided = not work, as the coach decided
some-not-run = { $passed }/{ $run }, not run: { $left }
heading-every-test = Every test
column-test = Test
by-hand = by hand
not-judged = not judged
check-sound = The checker accepts the answer of every test, and the points add up.
check-checker-crashes = The checker crashes on an empty or a malformed output. A pupil who prints one gets no verdict, and becomes a question. Make it reject such outputs.
check-solution = solution
check-result = result
check-seconds = seconds
check-expected = expected
check-differs = DIFFERS
check-any-failure = any failure
check-some-points = some points
check-no-solutions = Warning: no solutions come with this problem. In a folder, list them under [expect] in problem.toml.
check-same-answers = Warning: all tests of the group { $group } have the same answer, so a program that only prints it passes them.
check-tight-limit = Warning: the right solution { $file } takes { $seconds } s, which is over half of the { $limit } s that the commands judge and grade allow.
check-kattis-limit = The package names no time limit. On this machine Kattis would choose { $seconds } s, which was used here. Other commands take { $usual } s unless you pass --time-limit.
missing-tool = cannot run { $tool }: it is not installed. On Debian or Ubuntu: sudo apt install { $package }
attempt-counts = This attempt counts.
attempt-does-not-count = Another attempt counts.
attempt-waits = It has no mark yet. Your teacher will look at it.
attempt-by-hand = Your teacher gave it { $points }.
attempt-gives-way-to-hand = Your teacher gave the mark for this problem by hand.
judged-with-files = It was judged with the files that it uses: { $files }.
skipped-litter = a hidden or system file, or one that an editor or a tool made
skipped-not-a-program = not a source file in a known language
skipped-too-large = over 1 MB
skipped-unreadable = damaged, or locked with a password
skipped-unsafe = a link, a special file, or a path that leads out of the archive

## The heading of a statement in a Polygon package

statement-standard-input = standard input
statement-standard-output = standard output
statement-seconds = { $seconds } { $seconds ->
    [one] second
   *[other] seconds
}
statement-megabytes = { $megabytes } MB

## Points, checkers and small changes

group-kind-tests = tests
group-name-pretests = pretests
group-points = { $points } of { $most }
group-needs = needs the group { $group }
score-is-no-sum = The problem's own rules give this score, so it is not the sum of the groups.
heading-difference = The first difference
difference = line { $line } of the output
    expected: { $expected }
    actual:   { $found }
end-of-output = (the end of the output)
heading-checker = The checker says
heading-fix = One small change
fix-found = One small change on line { $line } makes all { $count } tests pass.
fix-revealed = Write { $to } in place of { $from }:
    { $code }
fix-remove = Remove { $from }:
    { $code }
fix-add =
    Add { $to }:
    { $code }
fix-rewrite = Write this in its place:
    { $code }
fix-indent-more = Indent this line more, so that it belongs to the block above it.
fix-indent-less = Indent this line less, so that it stands after the block above it.
fault-time-ran-out = The program was on this line when its time ran out. Check that the loop around it ends, and is fast enough.
note-letter-case = The output differs from the answer only in letter case.
option-ignore-case = If the problem allows that, pass --ignore-case.
note-answer-encoding = The answer's file is not in UTF-8, which may be the cause. If the two look alike, save that file as UTF-8.
note-partly-right = The output is partly right. Points for this test: { $points }.
note-confined = It was refused something, such as a file outside its folder or the network. Programs are confined when a class is graded, so it may work under judge.
note-pried = It tried to open a file that programs may not see, such as a test or another pupil's work.
note-source-encoding = The file seems to be in { $encoding }, and the answers are in UTF-8, so its words may only look right. Save it as UTF-8: in Notepad, File, Save as, Encoding.
note-shadowed = note: the file { $file } in the same folder takes the place of Python's own module, so the program is judged alone in a folder. Rename that file
skipped-part = a part of another program
skipped-unused = not used, since the problems that it may be for have their marks
saved-input-as = Saved as { $input }

## Habits from other compilers

advice-pch = pch.h and stdafx.h exist only in a Visual Studio project. Remove that #include.
advice-scanf-s = Functions such as scanf_s exist only in Visual Studio. Write scanf, without _s and without the sizes of buffers.
advice-conio = conio.h and windows.h exist only on Windows. Remove that #include, with calls such as getch and clrscr: a judge needs no pause.
advice-void-main = With void main the exit code is left to chance, and a judge takes any but 0 for a crash. Write int main, and end it with return 0.
advice-int64 = __int64 exists only in Visual Studio. Write long long.
advice-wincrt = The unit WinCrt exists only on Windows. Remove it from uses, with calls such as readkey and clrscr.
advice-other-compiler = Pascal is built here by Free Pascal, and C# by Mono. A program for PascalABC.NET, Delphi or a current .NET may be right and still not build.
advice-bits = This compiler has no bits/stdc++.h, which only GCC comes with. Install g++, or include the standard headers, such as <iostream>, one by one.
option-languages = To use your own compiler, pass --languages.
note-missing-package = The module { $package } is not installed here, and does not lie beside the program. Most judges have only Python's own modules.

## Stress tests

verdict-on-random-test = { $verdict } on random test { $test }
stress-alone = Random inputs: { $runs }. Without --against no answer is checked: only crashes and broken limits are found.
stress-compared-all = Random inputs: { $runs }. Every answer was compared. Values in the largest input: { $words }.
stress-compared-some = Random inputs: { $runs }. Answers were compared on { $compared }, with up to { $words } values each. The slow solution could not keep up with the rest, so those were checked only for crashes and broken limits.

## More on a class and on packages

column-group = Group
column-passed = Tests passed
column-points = Points
heading-copies = The same program from different pupils
copies-explained = The files in each line differ only in comments and spacing. Short solutions may match by chance. No mark was changed.
same-program = These differ only in comments and spacing: { $files }
list-legend = A ? for the problem means that the samples will decide. A ? for the pupil means that you will be asked.
edited-file-kept = { $file } had been edited, so your version is kept as { $copy }
package-lacks-statement = note: the package has no statement. Add one before pupils see the problem; Kattis wants it in problem_statement
package-lacks-validator = note: the package has no input validator. DOMjudge needs none, but Kattis wants one in input_validators
package-lacks-solution = note: the package has no right solution, which Kattis and Polygon ask for. Name one with the key solution in problem.toml
figures-no-memory = Memory could not be measured.

## Files, folders and zips

temporary-folder-full = cannot write to the temporary folder. Free some space, or set TMPDIR to another folder
file-changed = { $file } changed while it was being read
file-name-has-folder = { $name } must be the name of a file, with no folder
file-names-equal = the input file and the output file need two different names
no-folder-or-zip = it is neither a folder nor a zip that can be read
zip-name-twice = the zip holds { $name } twice, so it is not clear which one counts
no-such-file = { $file } is not a file
file-locked = { $file } is locked with a password. Unpack the zip yourself, and use the folder
file-unsafe = { $file } is a special file, or a link that leads nowhere or out of its folder
cannot-read = cannot read { $file }
file-too-large = { $file } is over the limit of { $megabytes } MB
too-many-files = it is over the limit of { $count } files
zip-too-large = it is over the limit of { $gigabytes } GB

## Shapes, and inputs that break the rules

shape-mistake = the shape, line { $line }, column { $column }: expected { $expected }
shape-expected-item = a name with its values, such as n=1..100, or a count with "times:"
shape-expected-block = what is repeated, on this line or on indented lines below it
shape-expected-times = "times:" after the count
shape-expected-square-bracket = a closing square bracket
shape-expected-round-bracket = a closing round bracket
shape-expected-equals = an equals sign
shape-expected-dots = two dots between the bounds, as in 1..100
shape-expected-letters = characters with no spaces and then a closing quote, as in "a-z"
shape-expected-no-space = characters with no space. A shape cannot hold one, so a line of several words needs a generator
shape-expected-operand = a number, such as 10^9, or the name of an earlier number. A name from a repeated block is known only inside it
shape-expected-name-in-block = a name that is known here. This one belongs to a repeated block, which ends at ";". To repeat several lines, indent them below "times:"
shape-expected-range = two dots for a range, as in { $range }
shape-expected-spelling = the letters written as "{ $letters }"
shape-expected-one-number = a number with no spaces in it, such as 200000 or 200_000
shape-expected-no-comma = a space between values, and no comma. A number is written as 200000 or 1.5
shape-expected-kinds = each kind of line to start with its own word in quotes, as in "1" x=1..9 | "2"
shape-expected-word = a word with no spaces, and then a closing quote
shape-expected-edges = a comma and the number of edges, as in graph(n, m)
shape-expected-letters-after-range = letters in quotes: only a word can have a length that the input does not give
shape-expected-sum-of-number = "sum" only after one whole number, or after a word of any length
shape-has-no-bound = a bound of { $name } is over 10^37, divides by zero, or calculates with a fraction
shape-wrong-edge-count = such a graph cannot have this number of edges: n vertices allow at most n*(n-1)/2, and a connected graph needs n-1
input-wrong-decimal = line { $line }: { $name } must be a number from { $low } to { $high } with no more decimals than those, and is { $found }
input-wrong-length = line { $line }: the length of { $name } must be from { $low } to { $high }
input-wrong-kind = line { $line }: here should stand one of these words: { $words }
input-sum-too-large = the sum of { $name } over all repeats is over its bound
input-edge-twice = from line { $line } on: an edge is given twice, or joins a vertex to itself
input-not-connected = from line { $line } on: the vertices are not connected by these edges
input-has-cycle = from line { $line } on: the edges make a cycle
note-size-unreached = note: in the tests that were made, { $name } reaches only { $most }, though its bound is { $bound }. No larger valid input was found
note-few-generated = the generator gave only { $count } different inputs that fit, in place of { $wanted }
note-no-random = note: the group { $group } has tests of its own, so none are made for it. Add random = 20 to get both, or random = 0 to silence this note
random-needs-source = a group's "random" needs a solution, and a shape or a generator
no-valid-input = no valid input was found for { $group }. Check the validator and the limits, or write a generator of valid inputs
validator-failed = the validator failed
validator-rejects = the validator rejects this input
generator-repeats = warning: in { $runs } runs the number of different inputs was only { $count }. The generator has to use its argument as the seed
no-statement = { $problem } has no statement. In a folder, write one in statement.md
statement-needs-title = start with the title, as in "# Title"
statement-placeholders = the placeholders are {"{limits}"}, {"{samples}"} and {"{scoring}"}, each at the start of a line
note-no-dialogue = note: { $problem } has no solution that runs here, so its statement shows no sample dialogue
statement-no-picture = { $file } is not a picture in the problem's folder. It has to be a PNG, JPEG, GIF or SVG of up to { $megabytes } MB
statement-formula-too-long = the formula is over the limit of { $most } bytes
statement-formula = the formula ${ $formula }$ cannot be read at "{ $place }"
statement-formula-break = outside an environment such as cases, \\ breaks no line. Write each line as a formula of its own
statement-unclosed-comment = this comment has no --> at its end
statement-stray-dollar = a $ here starts or ends no formula. A formula has no space just inside its dollar signs, and its braces are paired. For the sign itself, write \$
statement-stray-latex = { $text } is LaTeX outside a formula. Put the formula between dollar signs, or put a backslash before it if it is text
statement-stray-tag = { $text } would be shown as it is typed. Write a power or an index as a formula, and end a paragraph with an empty line
bundle-does-not-build = the bundle of { $file } does not build, so it was not written
shape-too-long = the shape is over the limit of { $count } characters
shape-has-no-name = the shape has no number called { $name }
shape-cannot-be-met = the shape cannot be met: no value of { $name } fits it. Check its bounds
shape-too-large = an input of this shape would be over the limit of { $megabytes } MB. If the statement limits the sum of n over all cases, write n=1..200000 sum 200000
input-too-few-values = the input ends before { $name }
input-too-many-values = line { $line }: the input goes on after its last value
input-values-on-line = line { $line }: the number of values here should be { $count }
input-wrong-number = line { $line }: { $name } must be a whole number from { $low } to { $high }, and is { $found }
input-wrong-word = line { $line }: { $name } must be a word of length { $count }, made of the characters that the shape names
input-not-distinct = line { $line }: the values of { $name } must all differ
input-not-sorted = line { $line }: the values of { $name } must be sorted

## Running programs

interrupted = interrupted
limit-Time = { verdict-TLE }
limit-Memory = { verdict-MLE }
limit-Output = { verdict-OLE }
cannot-run = cannot run { $program }
machine-too-busy = the machine is too busy to run { $program }
shell-limit = this shell's "ulimit { $flag }" allows less than the problem does, and may be why the program failed. Run the command in a shell without that limit
needs-landlock = it needs Linux 5.13 or later, with Landlock turned on
in-system-folder = { $path } is in a system folder, which every program may read

## Other people's problems

wrong-setting = the setting { $setting } has a wrong value
refused-setting = it uses { $setting }, which could change a mark and is not supported
cannot-judge-by = cannot judge by { $path }
two-formats = it holds both { $one } and { $other }, so it is not clear which one counts
no-tests = it holds no tests. Name them 01.in and 01.ans, and so on
no-problems = it holds neither contest.xml nor a folder for each problem
wrong-time-limit = the time limit must be from 0.001 to 3600 seconds
wrong-memory-limit = the memory limit must be from 1 MB to 1 TB
toml-error = problem.toml, line { $line }: { $reason }
toml-syntax = this is not valid TOML. A text needs quotes around it, and a key may stand only once
toml-group = each group starts with [[group]], and needs a name
toml-wrong-kind = the value of { $key } is of the wrong kind. A number has no quotes, a text has them, and a list has square brackets
toml-key-in-group = { $key } belongs to the whole problem, so it must stand above the first [[group]]
toml-unknown-key = there is no key { $key } here
toml-keys = The keys are { $keys }. A [[group]] has { $group }. Under [expect] stand solutions.
toml-out-of-bounds = the value must be from { $low } to { $high }
toml-checker-style = checker_style must be "testlib", "cms" or "kattis"
toml-expect = under [expect], "{ $file }" needs points from 0 to { $most }, or a verdict such as "WA". Its name must be in quotes
toml-tests = tests = "{ $text }" must be numbers and ranges, as in "2-11, 15"
no-test-of-number = a group names test { $number }, and no test has that number
tests-share-a-number = { $one } and { $other } have the same number, so a group cannot name them by it. Put each group's tests in a folder of its name
settings-unread = note: { $file } looks like the settings of another judge, and is not read. Its limits and points do not apply, unless you repeat them in a problem.toml
settings-unread-stop = { $file } looks like the settings of another judge, and without them the marks could be wrong. Put a problem.toml beside the tests that says the same, like the one below. An empty one means that the file does not matter.
settings-too-deep = its values are nested too deeply, or its aliases stand for too much
file-of-other-version = { $file } belongs to another version of the format than { $version }, so its judge would not read it. Check problem_format_version
validator-is-unused = it holds an output validator but says "validation: default". Kattis would ignore the validator and DOMjudge would use it, so remove one of the two
test-twice = { $one } and { $other } seem to be the same test
test-has-no-answer = the test { $file } has no answer
test-in-no-group = the test { $file } is in no group, so it would carry no points. Put it in a group's folder or among its "tests", or move it to "samples"
note-lone-input = note: an input with no answer, such as { $file }, is left out. To see what your program prints on it, pass it with --input
group-has-no-points = the group { $group } has no points, though other groups do. Give it "points", and write points = 0 if it is to earn nothing
test-has-no-input = the answer { $file } has no input
test-does-not-fit = the test { $file } does not fit the shape
group-needs-unknown = the group { $group } needs { $need }, which is not an earlier group
group-has-no-tests = the group { $group } has no tests. Put them in a folder of that name, or give a shape and a solution
most-needs-shape = a group's "most" needs a shape
group-shape-does-not-fit = the shape of the group { $group } gives an input that the problem's shape does not allow
too-few-for-points = the group { $group } awards points for each test, and only { $count } different ones could be made. Write random = { $count }
points-twice = the group { $group } has both points and points_each. Keep one
checker-and-tolerance = the checker { $file } decides what is right, so tolerance, ignore_case and exact_spacing cannot be set too
program-has-no-source = there is no source to build for { $file }
note-not-tests = note: { $file } and the files like it lie among solutions or statements, so they are not taken for tests
note-first-program = note: { $folder } holds several programs. As in Kattis's own tools, the first is used: { $file }

## A problem's own programs

program-does-not-build = { $file } does not build
needs-testlib = it needs testlib.h. Put that file beside { $file }: every Polygon package has a copy in its folder "files"
checker-is-broken = the problem's checker cannot be used
checker-lacks-library = the problem's checker needs a library that is not here, such as its own testlib
checker-can-be-switched-off = If each test has one right answer, checker = false in problem.toml compares word by word
problem-is-above = { $file } lies just above these tests, and would not be used. Give the folder { $folder } as the problem. If that file is no part of it, write checker = false in a problem.toml among the tests
checker-is-not-named = { $file } looks like a checker, and { $settings } does not use it. Name it there, or move it out of the package
checker-failed = the problem's checker failed on test { $test }
interactor-failed = the problem's interactor failed on test { $test }
interactor-hangs = it hangs: it did not end even after the program had
interactor-does-not-flush = The interactor does not flush what it prints: on test { $test } both sides wait, and with its output flushed they go on. Flush after each line that it prints.
dialogue-has-no-files = in an interactive problem a program talks on the standard streams, so files cannot be named
needs-named-pipes = an interactive task of CMS needs named pipes, which we can make only on Linux
no-grader = the problem has no grader for { $language }, so such a program cannot be judged. It has graders for: { $others }
grader-is-unusable = the problem has files for { $language } that we cannot build with, so a program in that language is not judged
grader-does-not-build = the problem's own grader does not build
only-graders = the only programs that were handed in are copies of a grader
cannot-package-grader = { $problem } has a grader, and such problems cannot be packaged
checker-rejects-answer = the problem's checker does not accept the jury's own answer to test { $test }
checker-accepts-rubbish = the problem's checker accepts outputs that are plainly wrong, such as the word "rubbish", on test { $test }
checker-style-fits = It works when it is called in another way. For a folder of tests, write this in its problem.toml: checker_style = "{ $style }"
checker-is-untried = warning: the checker does not accept the answer files as outputs. They may hold only hints for it, and there is no right solution to try it with
checker-accepts-nothing = the checker has accepted nothing so far, not even the jury's answers, so its rejections are not believed. Add a right solution to the problem
grader-is-unclear = it is not clear which grader counts, if any: { $files }. Say so in problem.toml, with its headers: grader = ["{ $file }"], or grader = []
problems-inside = { $file } belongs to a problem inside it. Name that problem's own folder, or give a folder of problems to grade as --problems
settings-misnamed = { $file } would not be read under that name. Rename it to { $name }
generator-ignores-seed = the generator printed two different inputs for the seed { $seed }, so pupils would get different tests. Seed it with its argument, as in random.seed(int(sys.argv[1]))
nothing-is-every-answer = every answer is empty, so a program that does nothing would pass. If the solution writes to a file, name it in problem.toml: files = ["input.txt", "output.txt"]
nothing-passes-interactor = a program that does nothing passes every test, so the problem gives no marks. The interactor has to give its verdict as its judge expects; in a folder, by exiting with 1 on a wrong answer
nothing-passes-checker = a program that prints nothing passes every test, so the problem gives no marks. The checker has to reject an output that is too short
found-and-expected = Printed: "{ $found }". The problem has: "{ $expected }".
solution-fails-too = the problem's own solution { $file } gets { $verdict } on test { $test }, so the problem gives no marks. Correct the test, the checker or the solution, and run check. If that solution is not meant to be right, stop naming it as one
most-is-unknown = the checker gives the points, and neither the package nor a right solution shows how many there can be
all-earns-otherwise = passing every test earns { $points } points, though the most is said to be { $most }
score-over-the-most = the checker's points add up to { $points }, though the most is { $most }
answers-earn-less = warning: the jury's own answers earn { $points } of { $most } points
grading-is-running = another run of this command is writing to { $folder }. Wait until it ends
check-not-all-judged = not every solution could be judged: { $count } left
scorer-failed = the program that adds up the problem's points failed
checker-gave-no-number = it gave "{ $text }" in place of the points
checker-gave-too-much = it gave { $points } points where the most is { $most }
part-in-pass-fail = it paid a part of the test, but the group is "pass-fail". To allow parts, give the group "score_aggregation: min" or "sum"
score-unread = it left other points in score.txt, which is not read here. A Kattis package reads it with "validation: custom score" or in a newer format, and never beside score_multiplier.txt
solution-failed = the problem's own solution failed on test { $test }
generator-failed = the generator failed when it was run with: { $command }
slow-solution-crashed = the slow solution crashed, so nothing is said of the other one
ended-by-signal = it was ended by the signal { $signal }
ended-with-code = it ended with exit code { $code }
ended-by-crash = it crashed

## Compilers

unknown-language = cannot tell the language of { $file }
missing-tool-windows = cannot run { $tool }: it is not installed, or its folder is not in PATH. The program to install is { $package }
needs-python-2 = its first line asks for Python 2, and neither python2 nor pypy runs here. Python 3 says:
toolchain-broken = { $language } does not work on this machine, even for a one-line program
compiler-stopped = The compiler was stopped: { $reason }.
is-a-unit = This file has no main program.
two-libraries = it links with { $one } and with { $other }, so it is not clear which one belongs to it
compiler-crashed = the compiler { $tool } crashed
program-too-large = The built program would be over { $megabytes } MB. A huge array that is given starting values is stored whole: leave those values out, or make it smaller.
needs-java-25 = its main stands outside any class, which needs Java 25. The Java on this machine is older
own-language-fails = a command of { $language } failed without naming the program, so the command may be at fault
command-is-missing = cannot run { $tool }: there is no such command
languages-to-write = If you have its compiler, put lines like these in a file, and pass that with --languages:

## Writing packages

cannot-package = { $problem } is already a judge's package, with rules that the other formats may not have. Only a built-in problem or a plain folder can be packaged
cannot-package-dialogue = { $problem } is interactive, and only an interactor in testlib's style can be packaged
judge-cannot-hold = { $judge } would not mark { $problem } as we do, so nothing was written:
obstacle-dialogue = the problem is interactive, and this package has no place for an interactor. Use --format ejudge
obstacle-named-files = programs there use only the standard streams. Remove `files` from problem.toml, or use --format ejudge or cms
obstacle-checker-style = it cannot call a checker of this checker_style. Write the checker in testlib's style, or use --format kattis
obstacle-checker-not-cpp = it builds a checker only from C++, and would compare outputs without { $file }. Write the checker in C++
obstacle-not-built = it cannot build { $file }. A checker or an interactor has to be a .cpp, .c, .pas, .py or .go file
obstacle-too-many-files = it would not get all the files that the checker or the interactor needs: { $files }. Move their code into the program's own file
obstacle-partial-points = { $file } can award a part of a test's points, which would be lost or misread there. Make it accept or reject a test as a whole, or use --format kattis
obstacle-partial-needs = { $file } can award a part of a test's points, and there such a test would not fail the groups that need it. Remove `needs`, or use a checker in testlib's style that only accepts or rejects
obstacle-fraction = group { $group } awards { $points } points, which would be cut to a whole number. Make all points whole
obstacle-unequal-tests = the tests of group { $group } have unequal points, and there all tests of a group have the same. Split the group
obstacle-kazakh = with a statement in Kazakh it does not copy testlib.h. Use --format ejudge
package-not-for-judge = note: this package is not for { $judge }: { $obstacle }
package-line-not-typeset = note: { $line }: LaTeX will not typeset this line, though the HTML page shows it. It has a rare sign or command, a list five deep, a very long table, or a picture that is no PNG or JPEG
package-statement-left-out = note: this statement has errors, so it is not in the package. { $errors }
label-is-no-folder = the label { $label } cannot be the name of a folder of its own. Rename that problem

## Grading a class

no-programs = { $path } holds no programs
archive-not-opened = only zip, tar and tgz archives are opened, three deep at most. Unpack this one, and grade again
wrong-layout = a layout must hold {"{pupil}"} once. It may also hold {"{class}"}, {"{problem}"}, {"{id}"}, {"{number}"} and *
layout-fits-nothing = the layout fits none of the programs. The path of the first one is { $path }
pupil-is-gone = Changed: { $pupil } had { $total } in all, and is no longer in the table
mark-changed = Changed: { $pupil }, { $problem }: { $old } → { $new }
decision-no-problem = there is no problem called { $name }. The problems are { $names }
decision-two-pupils = the name fits both { $one } and { $other }. Write it in full
decision-no-pupil = there is no pupil called { $name }. Write the name as the results do, or add it to the class list
decision-no-file = the upload has no file { $file }
decision-too-many = { $points } points are more than the problem is worth: { $most }
decision-no-number = "{ $text }" is no number of points
decision-incomplete = a mark by hand needs a pupil, a problem and points
decision-twice = an earlier row has already decided this. Keep one of the two
decision-comma = a comma here also parts the cells, so write the points with a point, as in 62.5
decisions-headings = file, pupil, problem, points, comment, suggestion, version
decisions-missing = there is no file { $file }. To start a new one, create it empty
decision-says-nothing = this row is no question of ours, and gives no pupil, problem or points. Check that each stands in its own column, with the same separator as in the other rows
decision-suggestion-edited = the suggestion was edited. Write your answer in the column of the pupil, the problem or the points
decision-dash = a - says that a file is not work, so its row needs a file and no points
decision-folder-points = points cannot be given to a folder. Name a file, or leave the file out and name the pupil and the problem
list-lost-letters = the name { $name } has ? in place of a letter. Pass the spreadsheet's own file, or save it as "CSV UTF-8"
other-compiler = it does not build here, but the pupil's own compiler, such as PascalABC.NET, may take it: { $error }
missing-package = it imports { $package }, which is not installed here
open-questions = the results are written, but some questions are open: { $count }. In { $file }, write the pupil, the problem or the points, or - for what is not work. Then grade again with --force
ask-points = Not judged: { $reason }. Mend that, or write the points.
whose-no-name = Its path has no name.
whose-outside-layout = It does not fit --layout.
whose-not-listed = It names nobody on the list.
whose-several = Its path fits more than one person.
whose-other-class = The list has this pupil in another class.
whose-namesakes = This name stands in two classes, or with two numbers.
whose-within-another = This name is a part of another.
whose-near-another = This may be another way to write a pupil's name.
whose-holds-another = Its folder holds another pupil's name.
whose-holds-two = One problem has programs under different names here. If those are pupils, pass --pupils or --layout.
whose-initial = Its letter may be a problem or an initial.
whose-loose = It lies loose, under a name that no other work has.
suggested = Suggested: { $answer }.
accepted = Accepted: { $file }: { $answer }
suggestion-accepted = The suggestion was accepted.
how-to-accept = To take all the suggestions, grade again with --force --accept-suggestions. Answer first those that are wrong.
ask-which = Which problem is it for? Neither its name nor the samples tell.
ask-whose = Whose is it? { $why }
ask-perhaps = Perhaps: { $names }.
ask-for-files = The pupil or the - holds for { $count } files: { $files }.
ask-other-problem = It fails on { $named }, but passes the samples of { $other }. Which problem is it for?
ask-unused = It was not used, and its pupil has nothing for { $problems }. Write the problem and the points, or - if it is not work.
ask-again = It has changed since you answered about it. Answer again.
pupil-twice = the class list gives the name { $name } to two pupils
no-pupils = the class list is empty
list-is-a-workbook = it is a spreadsheet's own file. Save it as CSV: File, Save as, CSV
list-needs-header = "{ $first }" and "{ $second }" may be one name in two columns, or a name and another that the pupil goes by. Add a first row with headings, such as "Surname;First name" or "Name;Login"
list-side-by-side = "{ $first }" and "{ $second }" stand in one row, and look like two people. Put all the pupils in one column, and give any other column a heading of its own
list-read = The class list has { $count } pupils, starting with { $first }. Its columns: { $columns }. Rows passed over: { $left }.
column-is-number = number
column-is-name = name
column-is-class = class
column-is-other-name = another name
column-is-unused = not used
language-not-run = it is written in { $language }, which cannot be judged here. Check it by hand
confinement-is-the-cause = it failed because confinement refused it something, such as a file outside its folder. Read it, and if it is harmless, use judge or --no-sandbox

## The command

error = error: { $message }
cannot-print = cannot print
cannot-write = cannot write { $path }
path-through-nothing = the path goes through a folder that does not exist
file-in-the-way = { $path } exists and is not from this command, so nothing was written. Move it away, or choose another place
earlier-run-differs = { $path } is from an earlier run and differs, so nothing was written. --force replaces what this command wrote
no-such-problem = { $name } is no problem, folder or zip
problems-are = the problems are { $names }
could-be-any-of = it could be any of { $names }
known-languages = Use one of { $extensions }. With judge, any command can follow "--" instead.
flag-needs-source = { $flag } needs a problem that can answer a new input: a built-in one, or a folder whose problem.toml has a shape and a solution
flag-needs-against = without --against no answers are compared, so --tolerance, --ignore-case, --checker and --reveal cannot apply
no-samples = { $problem } has no samples. Leave out --samples, or put some tests in a folder called samples
no-hints = { $problem } has no hints
no-such-hint = { $problem } has hints 1 to { $count }
no-such-solution = { $problem } has no solution in { $language }; it has { $others }
no-points = { $problem } has no points, so it cannot be --scored
out-needs-name = --out must end in the package's name
out-is-in-problem = { $out } would become a part of the problem { $problem }, or replace it. Choose a place outside it
tests-share-a-name = two tests of one group have the same name, so they cannot lie in one folder
statement-is-html = the statement is written as an HTML page. Give a name that ends in .html, open the page in a browser, and print it or save it as PDF with Ctrl+P
cannot-bundle = cannot bundle { $file }
bundle-too-large = the bundle has { $size } bytes, and judges take fewer than { $most }
label-twice = the label { $label } is given twice
cannot-confine = cannot confine the pupils' programs: { $reason }. --no-sandbox runs them with all your own rights
system-NotFound = there is no such file or folder
system-PermissionDenied = permission is denied
system-IsADirectory = it is a folder
system-NotADirectory = a part of the path is not a folder
system-StorageFull = the disk is full
system-ReadOnlyFilesystem = the disk can only be read
system-InvalidFilename = the name is too long

## An input of the user's own. In English the reader's own words are shown instead.

input-breaks-rules = the input does not follow the statement
reader-too-few = the input ends too early
reader-too-many = the input goes on after its last value
reader-malformed = this value is not written as the statement asks
reader-out-of-range = this value, or its length, is outside the statement's limits
reader-layout = this line has more or fewer values than the statement asks
reader-rule = a rule of the statement is broken here. --lang en gives the details

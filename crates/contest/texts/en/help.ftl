## Usage errors

usage-unknown = { $argument } is not a known command or option
usage-missing = this is missing: { $argument }
usage-twice = { $argument } is given twice
usage-conflict = { $argument } cannot be used with { $other }
usage-wrong-value = { $value } is a wrong value for { $argument }: { $reason }
usage-values = { $argument } has too few or too many values
usage-see-help = For more, add --help.
expected-number = expected a number from { $low } to { $high }
expected-one-of = expected one of { $values }
expected-label = expected LABEL=PROBLEM, as in A=pens

## The commands

help-heading-usage = Usage
help-heading-commands = Commands
help-heading-arguments = Arguments
help-heading-options = Options
help-validator = A program that reads an input, and exits with 0 if it is valid
help-after = PROBLEM is one of { $problems }, or any part that fits only one. Most commands also take a folder or a zip.
    Exit status: 0 if all is well, 1 if a solution failed, and 2 if the command could not do its job.
about-contest = Judges solutions to contest problems, and exports the problems to other judges
about-statement = Print a problem's statement, or write it as one HTML page
about-judge = Judge a solution, and show the smallest input found that breaks it
about-stress = Try a solution to any problem on random inputs, beside a slow one that is right
about-hint = Print a hint
about-solution = Print a short solution
about-grade = Judge a whole class, and write a table and a page for each pupil
about-check = Try a problem's checker and scoring, and run the solutions that come with it
about-gen = Write a problem's test set as .in and .ans files
about-bundle = Print our solution, or your own, as one Rust file to paste into a judge
about-package = Write a problem package for a judge, as a folder and as a zip file
about-help = Print this help, or that of a command

## Arguments and options. A key with a command's name in it holds for that command alone.

help-help = Print the help
help-subcommand = The command to describe
help-version = Print the version
help-lang = The language of what people read: en, ru or kk (default: the system's)
help-problem = A problem's name or a part of it, or else a folder or zip of tests
help-hint-problem = A problem's name, or a part of it
help-solution-problem = { help-hint-problem }
help-bundle-problem = A problem's name, or a Rust file of your own that reads with contest-io
help-source = A source file in C++, Python, Pascal, Java, C, C#, Go, JavaScript or Rust
help-command = Any program and its arguments, run without a shell
help-samples = Run the samples alone
help-input = Run one input of your own beside our answer; - is the standard input
help-stress = Small random tests to try after the test set (default: 200, if all else passed)
help-seed = The seed of the random tests (default: 1)
help-all = Run every test, whatever has failed
help-reveal = Show the small change that puts the program right, and not only its line
help-save = Keep the failing input and its answer in this folder
help-json = Print one JSON object instead of the report
help-time-limit = CPU time for one test (default: the problem's, or 2)
help-memory-limit = Memory for one test (default: the problem's, or 256)
help-tolerance = Accept a number whose absolute or relative error is at most E
help-ignore-case = Take capital and small letters to be the same
help-checker = Let this program decide what is right. It is called as testlib's checkers are
help-files = The program reads and writes these files; - is the standard stream
help-bundle-files = Make the program read and write these files, not the standard streams
help-search = How much CPU time to spend looking for one small change that puts the program right (default: 20)
help-grade-search = How long to look for one small change in each program that fails (default: 0)
help-jobs = How many programs run at once (default: the cores, up to 8)
help-pypy = Run Python with PyPy
help-against = A slow solution that is right, to give the answers
help-shape = What an input looks like, as in 'n=1..1000; a[n]=-10^9..10^9', or a file that holds such a text
help-generator = Your own generator of inputs, whose one argument is a seed
help-runs = How many inputs to try (default: 500)
help-number = Which hint; each gives away more than the one before (default: 1)
help-language = The programming language: cpp, py, pas, java or rs
help-work = The class's work: a folder for each pupil, or files that carry the pupil's name
help-out = The folder to write to
help-statement-out = Write one HTML page to this file instead of printing
help-statement-title = A heading above each problem, such as the name of the round
help-bundle-out = Write to this file instead of printing
help-package-out = The package's folder; DIR.zip goes beside it. A round gets a package for each problem inside DIR
help-force = Replace what this command wrote there before
help-grade-problem = What file names call a problem; PROBLEM may be a folder or zip of tests
help-problems = A whole contest: Polygon's package, or one folder for each label
help-list = Print whose each file is and for which problem, and stop
help-languages = A file with more languages, or your own flags for ours
help-decisions = Your answers and marks by hand (default: decisions.csv among the results)
help-accept-suggestions = Take as answers the suggestions that an earlier run wrote into the file of decisions
help-title = The heading of the pages
help-format = The judge: kattis (the default, also for DOMjudge), ejudge, cms, dmoj or polygon
help-layout = How the work is named, such as '{"{class}/{pupil}"}/*' or '*-{"{pupil}-{problem}"}-*'
help-pupils = The class list, as .xlsx, .ods or CSV: a pupil a row, then any other names that they go by
help-fresh = Judge again what an earlier run has already judged
help-no-sandbox = Run the pupils' programs with all your own rights
help-scored = Give points test by test in a Kattis package; the other formats always do

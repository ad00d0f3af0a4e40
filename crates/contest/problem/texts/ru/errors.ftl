## Files, folders and zips

temporary-folder-full = не удалось записать во временную папку. Освободите место или укажите другую папку в TMPDIR
file-changed = файл { $file } изменился во время чтения
file-name-has-folder = { $name }: нужно имя файла без папки
file-names-equal = у входного и выходного файлов должны быть разные имена
no-folder-or-zip = это не папка и не исправный zip-архив
zip-name-twice = в архиве два файла с именем { $name }, и неясно, какой из них учитывать
no-such-file = файл { $file } не найден
file-locked = файл { $file } защищён паролем. Распакуйте архив сами и укажите папку
file-unsafe = { $file } — специальный файл или ссылка, которая ведёт в никуда или за пределы папки
cannot-read = не удалось прочитать { $file }
file-too-large = { $file }: размер больше допустимых { $megabytes } МБ
too-many-files = файлов больше допустимых { $count }
zip-too-large = размер больше допустимых { $gigabytes } ГБ

## Shapes, and inputs that break the rules

shape-mistake = описание входа, строка { $line }, столбец { $column }: ожидается { $expected }
shape-expected-item = имя со значениями, например n=1..100, или число повторов с «times:»
shape-expected-block = то, что повторяется: в этой же строке или ниже с отступом
shape-expected-times = «times:» после числа повторов
shape-expected-square-bracket = закрывающая квадратная скобка
shape-expected-round-bracket = закрывающая круглая скобка
shape-expected-equals = знак равенства
shape-expected-dots = две точки между границами, как в 1..100
shape-expected-letters = символы без пробелов и закрывающая кавычка, как в "a-z"
shape-expected-operand = число, например 10^9, или имя одного из предыдущих чисел. Имя из повторяемого блока известно только внутри него
shape-expected-range = две точки для отрезка: { $range }
shape-expected-spelling = буквы в таком виде: "{ $letters }"
shape-expected-one-number = число без пробелов, например 200000 или 200_000
shape-expected-no-comma = пробел между значениями, без запятой. Число пишется как 200000 или 1.5
shape-expected-kinds = что каждый вид строки начинается со своего слова в кавычках, например "1" x=1..9 | "2"
shape-expected-word = слово без пробелов и закрывающая кавычка
shape-expected-edges = запятая и число рёбер, как в graph(n, m)
shape-expected-letters-after-range = буквы в кавычках: только у слова длина может не стоять во входных данных
shape-expected-sum-of-number = "sum" только после одного целого числа или после слова произвольной длины
shape-has-no-bound = граница для { $name } больше 10^37, содержит деление на ноль или действия с дробным числом
shape-wrong-edge-count = у такого графа не может быть столько рёбер: на n вершинах их не больше n*(n-1)/2, а связному нужно хотя бы n-1
input-wrong-decimal = строка { $line }: { $name } должно быть числом от { $low } до { $high }, и знаков после точки не больше, чем у них, а равно { $found }
input-wrong-length = строка { $line }: длина { $name } должна быть от { $low } до { $high }
input-wrong-kind = строка { $line }: здесь должно стоять одно из слов: { $words }
input-sum-too-large = сумма { $name } по всем повторам больше своей границы
input-edge-twice = со строки { $line }: ребро дано дважды или соединяет вершину с ней самой
input-not-connected = со строки { $line }: эти рёбра не связывают все вершины
input-has-cycle = со строки { $line }: рёбра образуют цикл
note-size-unreached = замечание: в созданных тестах { $name } доходит только до { $most }, хотя граница равна { $bound }. Допустимых данных больше найти не удалось
note-few-generated = генератор дал подходящих различных входов только { $count } вместо { $wanted }
note-no-random = замечание: у группы { $group } есть свои тесты, поэтому новые для неё не создаются. Добавьте random = 20, чтобы были и те и другие, или random = 0, чтобы убрать это замечание
random-needs-source = для "random" в группе нужны решение и описание входа или генератор
no-valid-input = для { $group } не найдено ни одних допустимых входных данных. Проверьте валидатор и ограничения или напишите генератор допустимых данных
validator-failed = валидатор дал сбой
validator-rejects = валидатор отвергает эти входные данные
generator-repeats = предупреждение: за { $runs } запусков различных входов было всего { $count }. Генератор должен брать свой аргумент как зерно
no-statement = у задачи { $problem } нет условия. В папке напишите его в statement.md
statement-needs-title = начните с названия, например "# Название"
statement-placeholders = есть подстановки {"{limits}"}, {"{samples}"} и {"{scoring}"}, каждая пишется в начале строки
statement-may-hold = в условии могут быть заголовки, списки с "-", *выделение*, `код` и формулы между знаками доллара
needs-testlib-style = { $format } вызывает чекер только так, как принято в testlib, а у этого другой checker_style. Используйте --format kattis
bundle-needs-library = { $file } использует библиотеку { $library }, а в один файл собираются только ваши модули и contest-io. Сделайте этот код модулем программы
bundle-does-not-build = файл, собранный из { $file }, не компилируется, поэтому он не записан
shape-too-long = описание входа длиннее допустимых { $count } символов
shape-has-no-name = в описании входа нет числа с именем { $name }
shape-cannot-be-met = описание входа невыполнимо: ему не подходит ни одно значение { $name }. Проверьте его границы
shape-too-large = входные данные по этому описанию превысят предел в { $megabytes } МБ. Если условие ограничивает сумму n по всем наборам, напишите n=1..200000 sum 200000
input-too-few-values = входные данные закончились раньше, чем { $name }
input-too-many-values = строка { $line }: после последнего значения есть лишние данные
input-values-on-line = строка { $line }: значений здесь должно быть { $count }
input-wrong-number = строка { $line }: для { $name } нужно целое число от { $low } до { $high }, а записано { $found }
input-wrong-word = строка { $line }: для { $name } нужно слово длины { $count } из символов, указанных в описании входа
input-not-distinct = строка { $line }: значения { $name } должны быть различны
input-not-sorted = строка { $line }: значения { $name } должны идти по неубыванию

## Running programs

interrupted = работа прервана
limit-Time = { verdict-TLE }
limit-Memory = { verdict-MLE }
limit-Output = { verdict-OLE }
cannot-run = не удалось запустить { $program }
machine-too-busy = компьютер слишком загружен, чтобы выполнить { $program }
shell-limit = в этой оболочке "ulimit { $flag }" разрешает меньше, чем задача, и программа могла упасть из-за этого. Запустите команду в оболочке без такого ограничения
needs-landlock = нужен Linux 5.13 или новее с включённым Landlock
in-system-folder = { $path } находится в системной папке, которую может читать любая программа

## Other people's problems

wrong-setting = у параметра { $setting } неверное значение
refused-setting = в задаче задано { $setting }: это может повлиять на баллы и не поддерживается
cannot-judge-by = не удалось загрузить задачу { $path }
two-formats = в папке есть и { $one }, и { $other }: неясно, какой из них учитывать
no-tests = тестов не найдено. Назовите их 01.in и 01.ans и так далее
no-problems = нет ни contest.xml, ни отдельной папки для каждой задачи
wrong-time-limit = ограничение времени должно быть от 0,001 до 3600 секунд
wrong-memory-limit = ограничение памяти должно быть от 1 МБ до 1 ТБ
toml-error = problem.toml, строка { $line }: { $reason }
toml-syntax = это запись не по правилам TOML. Текст нужно брать в кавычки, а ключ может встречаться только один раз
toml-group = каждая группа начинается с [[group]], и у неё должен быть ключ name
toml-wrong-kind = у ключа { $key } значение не того вида. Число пишется без кавычек, текст в кавычках, список в квадратных скобках
toml-key-in-group = ключ { $key } относится ко всей задаче, поэтому должен стоять выше первой [[group]]
toml-unknown-key = ключа { $key } здесь не бывает
toml-keys = Есть ключи { $keys }. В [[group]] есть { $group }. Под [expect] перечисляются решения.
toml-out-of-bounds = значение должно быть от { $low } до { $high }
toml-checker-style = checker_style должен быть "testlib", "cms" или "kattis"
toml-expect = под [expect] для "{ $file }" нужны баллы от 0 до { $most } или вердикт, например "WA". Имя файла пишется в кавычках
toml-tests = в tests = "{ $text }" должны быть номера и отрезки, например "2-11, 15"
no-test-of-number = в группе указан тест { $number }, а теста с таким номером нет
tests-share-a-number = у { $one } и { $other } один номер, поэтому группа не может указать их по номеру. Положите тесты каждой группы в папку с её именем
settings-unread = замечание: { $file } похож на настройки другой системы, и он не читается. Его ограничения и баллы не действуют, пока вы не повторите их в problem.toml
settings-unread-stop = { $file } похож на настройки другой системы, и без них оценки могут быть неверны. Положите рядом с тестами problem.toml с теми же сведениями, по образцу ниже. Пустой файл значит, что эти настройки не важны.
settings-too-deep = значения в нём вложены слишком глубоко или его ссылки разворачиваются в слишком большой текст
file-of-other-version = { $file } относится не к версии формата { $version }, поэтому его система этот файл не прочтёт. Проверьте problem_format_version
validator-is-unused = в пакете есть проверяющая программа, но написано "validation: default". Kattis её не запустит, а DOMjudge запустит, поэтому уберите одно из двух
test-twice = похоже, { $one } и { $other } — один и тот же тест
test-has-no-answer = для теста { $file } нет ответа
test-has-no-input = для ответа { $file } нет входного файла
test-does-not-fit = тест { $file } не соответствует описанию входа
group-needs-unknown = группа { $group } зависит от { $need }, но выше такой группы нет
group-has-no-tests = в группе { $group } нет тестов. Положите их в папку с таким именем или задайте shape и solution
most-needs-shape = для ключа most в группе нужен ключ shape
checker-and-tolerance = правильность ответа определяет чекер { $file }, поэтому задать ещё и погрешность или регистр нельзя
helper-has-no-source = для { $file } нет исходного кода, который можно собрать
note-not-tests = примечание: { $file } и подобные файлы лежат среди решений или условий, поэтому тестами не считаются
note-in-no-group = примечание: тест { $file } не лежит в папке какой-либо группы, поэтому баллов за него нет
note-first-program = примечание: в { $folder } несколько программ. Как и в инструментах Kattis, используется первая: { $file }

## A problem's own programs

helper-does-not-build = не удалось собрать { $file }
needs-testlib = нужен testlib.h. Положите его рядом с { $file }: копия есть в папке files любого пакета Polygon
checker-is-broken = чекер задачи не работает
checker-failed = чекер задачи дал сбой на тесте { $test }
interactor-failed = интерактор задачи дал сбой на тесте { $test }
interactor-hangs = он завис: не завершился даже после завершения программы
dialogue-has-no-files = в интерактивной задаче программа общается через стандартные потоки, поэтому файлы задать нельзя
needs-named-pipes = интерактивной задаче CMS нужны именованные каналы, а их мы создаём только в Linux
no-grader = у задачи нет грейдера для языка { $language }, поэтому такую программу проверить нельзя. Грейдеры есть для: { $others }
grader-does-not-build = грейдер самой задачи не собирается
only-graders = среди сданных программ есть только копии грейдера
cannot-package-interactive = { $problem } — интерактивная задача, а такие упаковать нельзя
cannot-package-grader = у задачи { $problem } есть грейдер, а такие задачи упаковать нельзя
checker-rejects-answer = чекер задачи не принимает ответ самого жюри на тест { $test }
checker-accepts-rubbish = чекер задачи принимает заведомо неверный вывод, например слово "rubbish", на тесте { $test }
checker-style-fits = Он работает, если вызывать его иначе. Для папки с тестами напишите в её problem.toml: checker_style = "{ $style }"
checker-is-untried = предупреждение: чекер не принимает файлы ответов как вывод. Возможно, в них только подсказки для него, а верного решения для проверки нет
checker-accepts-nothing = чекер пока не принял ничего, даже ответов жюри, поэтому его отказам нельзя верить. Добавьте к задаче верное решение
most-is-unknown = баллы выставляет чекер, но ни пакет, ни верное решение не показывают, сколько их может быть
all-earns-otherwise = за все пройденные тесты выходит баллов: { $points }, хотя указан максимум { $most }
score-over-the-most = баллы чекера дают в сумме { $points }, хотя максимум равен { $most }
answers-earn-less = предупреждение: ответы самого жюри получают { $points } из { $most }
grading-is-running = другой запуск этой команды пишет в { $folder }. Дождитесь его окончания
check-not-all-judged = не все решения удалось проверить, осталось: { $count }
scorer-failed = программа подсчёта баллов этой задачи дала сбой
checker-gave-no-number = вместо баллов получено «{ $text }»
checker-gave-too-much = выставлено баллов: { $points }, а наибольшее возможное число — { $most }
solution-failed = авторское решение дало сбой на тесте { $test }
generator-failed = генератор дал сбой при запуске с аргументами: { $command }
slow-solution-crashed = медленное решение завершилось с ошибкой, поэтому о другом решении ничего сказать нельзя
ended-by-signal = программа остановлена сигналом { $signal }
ended-with-code = программа завершилась с кодом { $code }

## Compilers

unknown-language = не удалось определить язык файла { $file }
missing-tool-windows = не удалось запустить { $tool }: программа не установлена или её папки нет в PATH. Нужно установить { $package }
needs-python-2 = в первой строке указан Python 2, а здесь не запускается ни python2, ни pypy. Python 3 сообщает:
toolchain-broken = { $language } не работает на этом компьютере даже для программы из одной строки
compiler-stopped = Компилятор остановлен: { $reason }.
compiler-crashed = компилятор { $tool } дал сбой
program-too-large = Собранная программа заняла бы больше { $megabytes } МБ. Огромный массив с начальными значениями хранится целиком: уберите эти значения или уменьшите массив.
needs-pascal-abc = программа написана для PascalABC.NET, а здесь есть только Free Pascal. Проверьте её вручную или перепишите для Free Pascal
needs-java-25 = main записан вне класса, а для этого нужна Java 25. На этом компьютере версия старее

## Writing packages

cannot-package = { $problem } уже является пакетом с правилами, которых в других форматах может не быть. Упаковать можно только встроенную задачу или обычную папку
format-lacks = в пакете для { $format } нельзя задать { $setting }. Используйте --format polygon

## Grading a class

no-programs = в { $path } нет программ
archive-not-opened = открываются только zip-архивы, не глубже трёх уровней. Распакуйте этот архив и повторите проверку
wrong-layout = в схеме имён должно быть ровно одно {"{pupil}"}. Можно также использовать {"{class}"}, {"{problem}"}, {"{id}"}, {"{number}"} и *
layout-fits-nothing = схема имён не подходит ни к одной программе. Путь первой из них: { $path }
layout-chosen = Имена разобраны по схеме: { $pattern }
layout-doubt = Их можно разобрать и иначе, и тогда баллы могут оказаться другими. Проверьте с помощью --list и, если разбор неверен, укажите --layout '{ $pattern }'
may-be-two-pupils = Файлы { $first } и { $second } засчитаны одному ученику. Если их написали разные люди, укажите --layout '{ $pattern }'
pupil-twice = в списке класса имя { $name } относится к двум ученикам
no-pupils = список класса пуст
list-is-a-workbook = это собственный файл электронной таблицы. Сохраните его как CSV: «Файл», «Сохранить как», CSV
list-needs-header = «{ $first }» и «{ $second }» могут быть фамилией и именем, а могут быть именем ученика и его прозвищем. Добавьте первую строку с заголовками, например «Фамилия;Имя» или «ФИО;Логин»
list-read = Учеников в списке: { $count }, первый — { $first }. Столбцы: { $columns }. Пропущено строк: { $left }.
column-is-number = номер
column-is-name = имя
column-is-class = класс
column-is-other-name = другое имя
column-is-unused = не используется
fits-nobody = { $file } не подходит никому из списка и никому не засчитан. Переименуйте его или допишите это имя в строку ученика.
fits-several = { $file } подходит нескольким ученикам и никому не засчитан: { $names }
names-joined = Эти имена считаются одним учеником, { $pupil }: { $names }
language-not-run = программа написана на языке { $language }, а он здесь не проверяется. Проверьте её вручную
confinement-is-the-cause = программа упала, потому что изоляция ей в чём-то отказала, например в файле вне её папки. Прочтите её и, если она безопасна, используйте judge или --no-sandbox
seems-misnamed = Файл { $file } проверен как решение { $named }, но он проходит примеры задачи { $other }. Если имя ошибочно, переименуйте файл и повторите проверку.

## The command

error = ошибка: { $message }
cannot-print = не удалось вывести текст
cannot-write = не удалось записать { $path }
path-through-nothing = путь проходит через несуществующую папку
file-in-the-way = { $path } уже существует и создан не этой командой, поэтому ничего не записано. Переместите его или выберите другое место
earlier-run-differs = { $path } остался от прошлого запуска и отличается, поэтому ничего не записано. --force заменит то, что записала эта команда
no-such-problem = нет задачи, папки или архива «{ $name }»
problems-are = есть задачи { $names }
could-be-any-of = подходят сразу несколько задач: { $names }
known-languages = Используйте одно из расширений { $extensions }. В judge вместо файла можно указать любую команду после «--».
flag-needs-source = для { $flag } нужна задача, которая умеет отвечать на новый тест: встроенная или папка, где в problem.toml заданы shape и solution
flag-needs-against = без --against ответы не сравниваются, поэтому --tolerance, --ignore-case, --checker и --reveal неприменимы
no-samples = у задачи «{ $problem }» нет примеров. Уберите --samples или положите часть тестов в папку samples
no-hints = у задачи { $problem } нет подсказок
no-such-hint = у задачи { $problem } есть подсказки с 1 по { $count }
no-such-solution = у задачи { $problem } нет решения на { $language }; есть: { $others }
no-points = в задаче { $problem } нет баллов, поэтому --scored неприменим
out-needs-name = путь в --out должен оканчиваться именем пакета
tests-share-a-name = у двух тестов одной группы одинаковые имена, поэтому их нельзя положить в одну папку
statement-is-html = условие записывается как страница HTML. Укажите имя, оканчивающееся на .html, откройте страницу в браузере и нажмите Ctrl+P, чтобы напечатать её или сохранить в PDF
cannot-bundle = не удалось собрать { $file } в один файл
bundle-too-large = получилось { $size } байт, а проверяющие системы принимают меньше { $most }
label-twice = метка { $label } указана дважды
cannot-confine = не удалось изолировать программы учеников: { $reason }. С --no-sandbox они запустятся со всеми вашими правами
not-all-judged = результаты записаны, но проверены не все файлы. Осталось: { $count }
system-NotFound = нет такого файла или папки
system-PermissionDenied = нет прав доступа
system-IsADirectory = это папка
system-NotADirectory = часть пути не является папкой
system-StorageFull = на диске нет места
system-ReadOnlyFilesystem = диск доступен только для чтения
system-InvalidFilename = слишком длинное имя

## An input of the user's own. In English the reader's own words are shown instead.

input-breaks-rules = тест не соответствует условию
reader-TooFewValues = не хватает значений: входные данные закончились слишком рано
reader-TooManyValues = после последнего значения есть лишние данные
reader-Malformed = это значение записано не так, как требует условие
reader-OutOfRange = это значение или его длина выходит за ограничения из условия
reader-Layout = в этой строке больше или меньше значений, чем требует условие
reader-Rule = здесь нарушено одно из требований условия. Подробности покажет --lang en

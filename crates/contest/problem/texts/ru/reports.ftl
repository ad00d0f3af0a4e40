
## Verdicts

verdict-AC = решение принято
verdict-WA = неправильный ответ
verdict-TLE = превышено ограничение времени
verdict-MLE = превышено ограничение памяти
verdict-OLE = превышено ограничение на размер вывода
verdict-RE = ошибка выполнения
verdict-CE = ошибка компиляции

## The judge's report

decimal-point = ,
report-title = { $problem }, { $seconds } с и { $megabytes } МБ на тест
verdict-on-test = { $verdict } на тесте { $test }
points = { $count } { $count ->
    [one] балл
    [few] балла
   *[many] баллов
}
group-stopped = остановлено
group-not-run = не запускались
figures-time = Максимальное время: { $seconds } с (процессорное).
figures-memory = Память: { $megabytes } МБ.
figures-memory-bound = Память: не более { $megabytes } МБ.
score = Баллы: { $points } из { $most }.
score-despite-failure = За этот тест баллы не предусмотрены, но он соответствует условию: в программе есть ошибка.
gave-up = Ограничения превышены на трёх тестах, поэтому часть тестов пропущена; --all запускает все.
output-limit = Вывод не должен превышать 8 МБ или удвоенного размера правильного ответа, если так получается больше.
caveat-unix = В этой системе процессорное время и память проверяются только после завершения программы.
caveat-windows = В Windows большой стек получают только собранные здесь программы на C, C++, Pascal, Java, Go и Rust, строка при превышении времени не определяется, а память проверяется раз в несколько миллисекунд.
nothing = (пусто)
heading-compiler = Сообщения компилятора
heading-smallest-input = Наименьший найденный тест, который решение не проходит
heading-input = Входные данные
heading-expected = Правильный ответ
heading-actual = Вывод программы
heading-stderr = Поток ошибок
heading-note = Примечание
heading-explanation = Почему правильный ответ такой
heading-pattern = Когда возникает ошибка
heading-mistake = Вероятная ошибка
heading-mistakes = Вероятные ошибки (каждая объясняет всё поведение программы)
heading-findings = В вашем коде
heading-save = Чтобы сохранить этот тест целиком
saved-as = Сохранено в { $input } и { $answer }
line = строка { $number }
checks-missing = Проверки во время выполнения для { $language } не установлены или здесь не работают, поэтому ошибочные строки могли остаться незамеченными.
encoding = Похоже, файл сохранён в кодировке { $encoding }, которую компилятор не читает. Сохраните его в UTF-8: в Блокноте это «Файл», «Сохранить как», «Кодировка».
needs-files = Программа работает с файлами. Проверьте её ещё раз с параметром: { $option }

## Notes on one run

note-exit-code = Программа завершилась с кодом { $code }.
note-signal = Программа завершена сигналом { $signal }.
note-stack-overflow = Переполнение стека: рекурсия бесконечна или слишком глубока либо локальный массив слишком велик.
note-waited = Программа почти не тратила процессорное время, а простаивала: выполняла sleep, ждала другой поток или событие, которое не наступит.
note-both-waited = Ваша программа и интерактор ждали друг друга. Проверьте, что она читает только то, что присылает жюри, и что каждая её строка закончена и действительно отправлена.
note-not-flushed = Вывод вашей программы остался в буфере, поэтому обе стороны ждали. Со сбросом буфера (flush) тот же запуск продвинулся дальше.
note-flush-with = После каждой выводимой строки напишите:
heading-dialogue = Диалог
heading-interactor = Сообщение интерактора
side-program = программа
side-jury = жюри
turns-left-out = ... пропущено реплик: { $count } ...
advice-own-main = В этой задаче программу запускает грейдер жюри, и он вызывает ваши функции. Сдавайте только их, без своей главной программы; на Паскале — в виде модуля (unit).
advice-signature = Грейдер жюри не находит функцию, которую должен вызвать. Её имя, аргументы и результат должны быть точно такими, как в условии.
skipped-grader = копия грейдера задачи
note-no-output-file = Программа не создала выходной файл.
note-byte-order-mark = Ответ верный, но перед ним стоит невидимый символ BOM (метка порядка байтов).
note-invisible = Ответ верный, но вместе с ним выведены невидимые символы или байты не в кодировке UTF-8.
note-prompt = Перед верным ответом выведен лишний текст, например «Введите n:» или «Ответ:». Выводите только ответ.
note-flaky = На одних и тех же данных результат меняется от запуска к запуску, поэтому тест не уменьшался. Ищите переменную без начального значения, выход за границы массива, случайные числа или зависимость от порядка в множестве.

## Patterns. The variable `trait` is one of the problem's own texts.

pattern-all = Во всех непройденных тестах (их { $failed }) { $trait }. Всего тестов с этим свойством: { $tests }; на тестах без него ошибок нет.
pattern-one-output = На всех тестах (их { $tests }) программа вывела одно и то же, хотя ответы у них разные.
pattern-one-answer = Программа ошибается только там, где ответ — { $answer }. Всего тестов с таким ответом: { $tests }.
pattern-no-output = На каждом непройденном тесте программа ничего не вывела.
pattern-one-wrong-output = На каждом непройденном тесте программа вывела { $output }.
pattern-more-by = На каждом непройденном тесте выведенное число больше ответа на { $by }.
pattern-less-by = На каждом непройденном тесте выведенное число меньше ответа на { $by }.
pattern-too-large = На каждом непройденном тесте выведенное число больше ответа.
pattern-too-small = На каждом непройденном тесте выведенное число меньше ответа.
pattern-surplus = На каждом непройденном тесте программа вывела верный ответ, а после него лишнее.
pattern-mirrored = На каждом непройденном тесте выведенное число и ответ в сумме дают { $sum }.
pattern-passes-only = Во всех пройденных тестах ответ один и тот же: { $answer }.
pattern-few-outputs = Разных ответов в тестах: { $answers }, но программа выводила только это: { $outputs }.
pattern-some = В части непройденных тестов ({ $failed } из { $all }) { $trait }. Всего тестов с этим свойством: { $tests }.

## Faults in a line of code

fault-BadAddress = Эта строка обращается к чужой памяти: проверьте индексы и указатели.
fault-Conversion = Текст не удалось преобразовать в число: он пуст, не является одним числом или число слишком велико.
fault-Crash = На этой строке программа аварийно завершилась.
fault-DivisionByZero = В этой строке происходит деление на ноль.
fault-Empty = Здесь берётся элемент из пустого контейнера.
fault-Format = Формат не соответствует размеру переменной: для int нужен %d, для long long — %lld.
fault-Index = Здесь индекс выходит за границы массива или строки.
fault-InputEnded = Здесь программа пытается читать, когда входные данные уже закончились.
fault-Key = Здесь обращение к ключу, которого нет в словаре.
fault-Memory = На этой строке закончилась память.
fault-MissingFile = Эта строка открывает несуществующий файл.
fault-Name = В этой строке используется имя, которое не определено.
fault-NoReturn = Эта функция может завершиться, не вернув значения.
fault-Null = Здесь используется пустое значение (null или None).
fault-Overflow = Здесь переполнение: результат не помещается в целочисленный тип.
fault-Range = Здесь индекс выходит за границы массива или значение не помещается в переменную.
fault-RecursionLimit = Рекурсия здесь бесконечна или глубже, чем разрешает Python; предел можно увеличить через sys.setrecursionlimit.
fault-StackOverflow = Здесь переполнился стек: рекурсия бесконечна или слишком глубока либо локальный массив слишком велик.
fault-Type = К значениям таких типов эту операцию применить нельзя.
fault-Uninitialised = Переменная используется здесь раньше, чем получает значение.
fault-Unpack = Количество значений здесь не совпадает с количеством переменных.

## Groups that every problem has

group-kind-samples = примеры
group-kind-random = случайные
group-name-input = ваш тест

## Statements

statement-time-limit = Ограничение по времени: { $seconds } { $seconds ->
    [one] секунда
    [few] секунды
   *[many] секунд
}
statement-memory-limit = Ограничение по памяти: { $megabytes } МБ
statement-heading-scoring = Система оценки
statement-scoring = Каждый тест оценивается отдельно, всего { $points } { $points ->
    [one] балл
    [few] балла
   *[many] баллов
}.
statement-heading-samples = Примеры
statement-sample = Пример { $number }
statement-input = Входные данные
statement-output = Выходные данные
statement-subtasks = Подзадача приносит баллы, только если пройдены все её тесты.
statement-needs = нужно пройти также: { $groups }
generator-seed = Генератор выводит эти данные при зерне { $seed }.

## Hints

hint-heading = Подсказка { $number } из { $count }
hint-next = Следующая подсказка: { $command }
hint-last = Это последняя подсказка. Авторское решение: { $command }

## Exports

tests = { $count } { $count ->
    [one] тест
    [few] теста
   *[many] тестов
}
tests-written = Тесты (их { $count }) записаны в { $folder }
package-written = Пакет записан в { $folder } и { $archive }
package-name = примечание: Kattis допускает в имени папки только a-z и 0-9; переименуйте её перед проверкой

## Other people's tests

import-no-time-limit = примечание: для «{ $problem }» не указано ограничение по времени; без --time-limit оно равно { $seconds } с
note-rounding = Числа близки, но сравниваются как текст. Если задача допускает погрешность, укажите её, например --tolerance 1e-6.

## Grading a class

grade-written = Учеников: { $pupils }. Пропущено файлов: { $skipped }. Результаты: { $page }
heading-standings = Результаты
heading-common-mistakes = Самые частые ошибки
heading-unmarked = Программы без оценки
heading-skipped = Пропущенные файлы
heading-code = Текст программы
column-pupil = Ученик
column-pupils = Учеников
column-problem = Задача
column-mistake = Ошибка
column-total = Итого
not-judged = не проверено
check-sound = Чекер и подсчёт баллов испытаны на всех тестах.
check-solution = решение
check-result = итог
check-seconds = секунды
check-expected = ожидалось
check-differs = НЕ СОВПАЛО
check-any-failure = любая ошибка
check-some-points = часть баллов
check-no-solutions = Предупреждение: к задаче не приложены решения. В папке перечислите их под [expect] в problem.toml.
check-same-answers = Предупреждение: у всех тестов группы { $group } один ответ, так что их пройдёт программа, которая просто его печатает.
check-tight-limit = Предупреждение: верное решение { $file } работает { $seconds } с, а это больше половины ограничения в { $limit } с.
check-kattis-limit = В пакете нет ограничения времени. На этой машине Kattis выбрал бы { $seconds } с, оно и взято здесь. Другие команды берут { $usual } с, если не указать --time-limit.
unclear = ни по имени, ни по примерам не ясно, к какой задаче относится файл или чей он; переименуйте его
missing-tool = не установлен { $tool }. В Debian и Ubuntu: sudo apt install { $package }
attempt-counts = Баллы: { $points }. Эта попытка идёт в зачёт.
attempt-does-not-count = Баллы: { $points }. В зачёт идёт другая попытка.
judged-with-files = Программа проверена с файлами, которые она использует: { $files }.
skipped-litter = скрытый или системный файл либо файл, созданный редактором или другой программой
skipped-not-a-program = не исходный текст на известном языке
skipped-too-large = больше 1 МБ
skipped-unreadable = повреждён или защищён паролем
skipped-unsafe = ссылка, специальный файл или путь за пределы архива

## The heading of a statement in a Polygon package

statement-standard-input = стандартный ввод
statement-standard-output = стандартный вывод
statement-seconds = { $seconds } { $seconds ->
    [one] секунда
    [few] секунды
   *[many] секунд
}
statement-megabytes = { $megabytes } МБ

## Points, checkers and small changes

group-kind-tests = тесты
group-name-pretests = претесты
group-points = { $points } из { $most }
group-needs = нужна группа { $group }
score-is-no-sum = Баллы подсчитаны по правилам задачи, поэтому они не равны сумме по группам.
heading-difference = Первое отличие
difference = строка { $line } вывода
    ожидалось: { $expected }
    выведено:  { $found }
end-of-output = (конец вывода)
heading-checker = Сообщение чекера
heading-fix = Одно небольшое исправление
fix-found = Одно небольшое исправление в строке { $line } — и программа проходит все тесты (их { $count }).
fix-revealed = Напишите { $to } вместо { $from }:
    { $code }
fix-remove = Удалите { $from }:
    { $code }
fix-rewrite = Напишите на этом месте так:
    { $code }
fix-indent-more = Увеличьте отступ этой строки, чтобы она вошла в предыдущий блок.
fix-indent-less = Уменьшите отступ этой строки, чтобы она оказалась после предыдущего блока.
fault-TimeRanOut = Когда время истекло, программа выполняла эту строку. Проверьте, что цикл вокруг неё завершается и работает достаточно быстро.
note-letter-case = Вывод отличается от ответа только регистром букв. Если задача это допускает, укажите --ignore-case.
note-answer-encoding = Файл ответа записан не в UTF-8, и причина может быть в этом. Если ответы выглядят одинаково, сохраните этот файл в UTF-8.
note-partly-right = Ответ верен частично. Баллы за этот тест: { $points }.
note-confined = Программе отказано в доступе, например к файлу вне её папки или к сети. При проверке класса программы изолированы, поэтому в judge она может работать.
note-pried = Программа пыталась открыть файл, который ей видеть нельзя, например тест или чужую работу.
note-source-encoding = Похоже, файл сохранён в { $encoding }, а ответы в UTF-8, поэтому слова могут лишь выглядеть верными. Сохраните его в UTF-8: в Блокноте «Файл», «Сохранить как», «Кодировка».
note-shadowed = Файл { $file } в той же папке подменяет собственный модуль Python. В отдельной папке программа этот тест проходит. Переименуйте тот файл.
skipped-part = часть другой программы, проверена вместе с ней
saved-input-as = Сохранено в { $input }

## Habits from other compilers

advice-pch = Файлы pch.h и stdafx.h есть только в проекте Visual Studio. Удалите этот #include.
advice-scanf-s = Функции вроде scanf_s есть только в Visual Studio. Пишите scanf: без _s и без размеров буферов.
advice-conio = Файлы conio.h и windows.h есть только в Windows. Удалите этот #include и вызовы вроде getch и clrscr: пауза при проверке не нужна.
advice-void-main = При void main код завершения случаен, а любой код, кроме 0, считается ошибкой. Пишите int main и заканчивайте его командой return 0.
advice-int64 = Тип __int64 есть только в Visual Studio. Пишите long long.
advice-wincrt = Модуль WinCrt есть только в Windows. Уберите его из uses вместе с вызовами вроде readkey и clrscr.

## Stress tests

verdict-on-random-test = { $verdict } на случайном тесте { $test }
stress-alone = Случайных тестов: { $runs }. Без --against ответы не проверяются: ищутся только сбои и превышения ограничений.
stress-compared-all = Случайных тестов: { $runs }. Ответы сравнены на всех. Значений в самом большом тесте: { $words }.
stress-compared-some = Случайных тестов: { $runs }. Ответы сравнены на { $compared } из них, значений в тесте — до { $words }. На остальных медленное решение не успевало, и там искались только сбои и превышения ограничений.

## More on a class and on packages

column-group = Группа
column-passed = Пройдено тестов
column-points = Баллы
heading-copies = Одинаковые программы у разных учеников
copies-explained = Файлы в каждой строке различаются только комментариями и пробелами. Короткие решения могут совпасть случайно. На баллы это не повлияло.
same-program = Различаются только комментариями и пробелами: { $files }
list-legend = Знак ? вместо задачи: её определят по примерам. Знак ? вместо ученика: файл никому не засчитывается.
edited-file-kept = Файл { $file } был изменён, поэтому ваша версия сохранена как { $copy }
package-lacks-statement = примечание: в пакете нет условия. Добавьте его, прежде чем давать задачу; для Kattis — в папку problem_statement
package-lacks-validator = примечание: в пакете нет валидатора тестов. Для DOMjudge он не нужен, а Kattis ждёт его в папке input_validators
package-lacks-solution = примечание: в пакете нет верного решения, а Kattis и Polygon его требуют. Укажите его в ключе solution файла problem.toml
package-cms-lacks-needs = примечание: в CMS нет зависимостей между группами, поэтому там каждая группа оценивается только по своим тестам
figures-no-memory = Память измерить не удалось.

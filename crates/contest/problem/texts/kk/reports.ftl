
## Verdicts

verdict-AC = шешім қабылданды
verdict-WA = қате жауап
verdict-TLE = уақыт шегінен асты
verdict-MLE = жад шегінен асты
verdict-OLE = шығыс көлемінің шегінен асты
verdict-RE = орындалу қатесі
verdict-CE = компиляция қатесі

## The judge's report

decimal-point = ,
report-title = { $problem }, бір тестке { $seconds } с және { $megabytes } МБ
verdict-on-test = { $verdict } (тест { $test })
points = { $count } ұпай
group-stopped = тоқтатылды
group-not-run = іске қосылмады
figures-time = Ең ұзақ орындалу: { $seconds } с процессор уақыты.
figures-memory = Жад: { $megabytes } МБ.
figures-memory-bound = Жад: ең көбі { $megabytes } МБ.
score = Ұпай: { $points } / { $most }.
score-despite-failure = Бұл тестке ұпай қарастырылмаған, бірақ ол есеп шартына сай: бағдарламада қате бар.
gave-up = Үш тестте шектеуден асты, сондықтан тесттердің бір бөлігі іске қосылмады; --all барлығын іске қосады.
output-limit = Әр шығыстың көлемі 8 МБ-тан, ал дұрыс жауап үлкен болса, оның екі еселенген көлемінен аспауы керек.
caveat-unix = Бұл жүйеде процессор уақыты мен жад бағдарлама аяқталғанда ғана тексеріледі.
caveat-windows = Windows жүйесінде үлкен стек тек осында құрастырылған C, C++, Pascal, Java, Go және Rust бағдарламаларына беріледі, уақыттан асқандағы жол анықталмайды, ал жад бірнеше миллисекунд сайын тексеріледі.
nothing = (бос)
heading-compiler = Компилятор хабарламалары
heading-smallest-input = Шешім өтпеген, табылғандарының ішіндегі ең шағын тест
heading-input = Кіріс деректер
heading-expected = Дұрыс жауап
heading-actual = Бағдарламаның жауабы
heading-stderr = Қателер ағыны
heading-note = Ескерту
heading-explanation = Дұрыс жауаптың түсіндірмесі
heading-pattern = Қате қашан шығады
heading-mistake = Ықтимал қате
heading-mistakes = Ықтимал қателер (әрқайсысы бағдарламаның барлық талпынысін түсіндіреді)
heading-findings = Сіздің кодыңызда
heading-save = Бұл тестті толық сақтау үшін
saved-as = Сақталды: { $input } және { $answer }
line = { $number }-жол
checks-missing = { $language } үшін орындалу кезіндегі тексерулер орнатылмаған немесе мұнда жұмыс істемейді, сондықтан қате жолдар байқалмай қалуы мүмкін.
encoding = Файл компилятор оқи алмайтын { $encoding } кодтауында сақталған сияқты. Оны UTF-8 кодтауында сақтаңыз: Блокнотта «Файл», «Басқаша сақтау», «Кодтау».
needs-files = Бағдарлама файлдармен жұмыс істейді. Оны мына параметрмен қайта тексеріңіз: { $option }

## Notes on one run

note-exit-code = Бағдарлама { $code } кодымен аяқталды.
note-signal = Бағдарлама { $signal } сигналымен тоқтатылды.
note-stack-overflow = Стек толып кетті: рекурсия шексіз не тым терең, немесе жергілікті массив тым үлкен.
note-waited = Бағдарлама процессор уақытын жұмсамай, бос тұрды: sleep орындады, басқа ағынды не болмайтын оқиғаны күтті.
note-both-waited = Бағдарламаңыз бен интерактор бірін-бірі күтті. Ол тек қазылар жібергенді оқитынын, әр жолы аяқталып, шынымен жіберілетінін тексеріңіз.
note-not-flushed = Бағдарламаңыздың шығысы буферде қалып қойды, сондықтан екі жақ та күтті. Буфер босатылғанда (flush) сол іске қосу әрі қарай жүрді.
note-flush-with = Шығаратын әр жолдан кейін былай жазыңыз:
heading-dialogue = Диалог
heading-interactor = Интерактордың хабары
side-program = бағдарлама
side-jury = қазылар
turns-left-out = ... қалдырылған репликалар: { $count } ...
advice-own-main = Бұл есепте бағдарламаны қазылар грейдері іске қосып, сіздің функцияларыңызды шақырады. Өз басты бағдарламаңызсыз, тек соларды тапсырыңыз; Паскальда — модуль (unit) түрінде.
advice-signature = Қазылар грейдері шақыруы тиіс функцияны таба алмады. Оның аты, аргументтері мен нәтижесі дәл шарттағыдай болуы керек.
skipped-grader = есеп грейдерінің көшірмесі
note-no-output-file = Бағдарлама шығыс файлын жасамады.
note-byte-order-mark = Жауап дұрыс, бірақ алдында көрінбейтін байт реті белгісі тұр.
note-invisible = Жауап дұрыс, бірақ онымен бірге көрінбейтін таңбалар немесе UTF-8 емес байттар шығарылған.
note-prompt = Дұрыс жауаптың алдында артық мәтін (мысалы, «n енгізіңіз:») шығарылған. Тек жауапты шығарыңыз.
note-flaky = Бірдей деректерде нәтиже әр іске қосқанда өзгереді, сондықтан тест кішірейтілмеді. Бастапқы мәні жоқ айнымалыны, массив шегінен шығуды, кездейсоқ сандарды немесе жиындағы ретке тәуелділікті іздеңіз.

## Patterns. The variable `trait` is one of the problem's own texts.

pattern-all = Өтпеген тесттердің бәрінде (саны { $failed }) { $trait }. Осы қасиеті бар тесттер саны: { $tests }; бұл қасиеті жоқ тесттерде қате жоқ.
pattern-one-output = Жауаптары әртүрлі болса да, бағдарлама барлық тестте (саны { $tests }) бір нәрсені шығарды.
pattern-one-answer = Бағдарлама тек жауабы { $answer } болатын тесттерде қателеседі. Жауабы осындай тесттер саны: { $tests }.
pattern-no-output = Өтпеген тесттердің бәрінде бағдарлама ештеңе шығармады.
pattern-one-wrong-output = Өтпеген тесттердің бәрінде бағдарлама мынаны шығарды: { $output }.
pattern-more-by = Өтпеген тесттердің бәрінде шығарылған сан жауаптан артық, айырмасы { $by }.
pattern-less-by = Өтпеген тесттердің бәрінде шығарылған сан жауаптан кем, айырмасы { $by }.
pattern-too-large = Өтпеген тесттердің бәрінде шығарылған сан жауаптан артық.
pattern-too-small = Өтпеген тесттердің бәрінде шығарылған сан жауаптан кем.
pattern-surplus = Өтпеген тесттердің бәрінде бағдарлама дұрыс жауапты шығарып, одан кейін артық мәтін шығарды.
pattern-mirrored = Өтпеген тесттердің бәрінде шығарылған сан мен жауаптың қосындысы бірдей: { $sum }.
pattern-passes-only = Өткен тесттердің бәрінде жауап бірдей: { $answer }.
pattern-few-outputs = Тесттердегі әртүрлі жауаптар саны: { $answers }, ал бағдарлама тек мыналарды шығарды: { $outputs }.
pattern-some = Өтпеген { $all } тесттің ішіндегі { $failed } тестте { $trait }. Осы қасиеті бар тесттер саны: { $tests }.

## Faults in a line of code

fault-BadAddress = Бұл жолда бағдарламаға тиесілі емес жад қолданылады: индекстер мен көрсеткіштерді тексеріңіз.
fault-Conversion = Бұл мәтінді санға айналдыру мүмкін емес: ол бос, бір сан емес немесе типке сыймайды.
fault-Crash = Бағдарлама осы жолда қатемен тоқтады.
fault-DivisionByZero = Бұл жолда нөлге бөлу орындалады.
fault-Empty = Бұл жолда бос контейнерден элемент алынады.
fault-Format = Пішім айнымалының өлшеміне сай емес: int үшін %d, long long үшін %lld керек.
fault-Index = Мұнда индекс массивтің не жолдың шегінен шығып кетеді.
fault-InputEnded = Бұл жолда бағдарлама кіріс деректер біткеннен кейін де оқымақ болады.
fault-Key = Бұл жолда ізделген кілт табылмады.
fault-Memory = Осы жолда жад таусылды.
fault-MissingFile = Бұл жолда ашылатын файл табылмады.
fault-Name = Бұл жолда анықталмаған атау қолданылады.
fault-NoReturn = Бұл функция мән қайтармай аяқталуы мүмкін.
fault-Null = Бұл жолда бос мән (null немесе None) қолданылады.
fault-Overflow = Мұндағы нәтиже өзінің бүтін типіне сыймайды.
fault-Range = Мұнда индекс массив шегінен шығады немесе мән айнымалыға сыймайды.
fault-RecursionLimit = Мұндағы рекурсия шексіз немесе Python рұқсат еткеннен терең; бұл шекті sys.setrecursionlimit арқылы арттыруға болады.
fault-StackOverflow = Мұнда стек толып кетті: рекурсия шексіз не тым терең, немесе жергілікті массив тым үлкен.
fault-Type = Мұндай типтегі мәндерге бұл амалды қолдануға болмайды.
fault-Uninitialised = Мұнда айнымалы мән алмай тұрып қолданылады.
fault-Unpack = Мұнда мәндер саны айнымалылар санына тең емес.

## Groups that every problem has

group-kind-samples = мысалдар
group-kind-random = кездейсоқ
group-name-input = сіздің тестіңіз

## Statements

statement-time-limit = Уақыт шектеуі: { $seconds } секунд
statement-memory-limit = Жад шектеуі: { $megabytes } МБ
statement-heading-scoring = Бағалау жүйесі
statement-scoring = Әр тест жеке бағаланады, барлығы { $points } ұпай.
statement-heading-samples = Мысалдар
statement-sample = { $number }-мысал
statement-input = Кіріс деректер
statement-output = Шығыс деректер
statement-subtasks = Ішкі есеп барлық тестінен өткенде ғана ұпай береді.
statement-needs = мыналардан да өту керек: { $groups }
generator-seed = Генератор бұл кірісті { $seed } дәнімен шығарады.

## Hints

hint-heading = Кеңес { $number }/{ $count }
hint-next = Келесі кеңес: { $command }
hint-last = Бұл соңғы кеңес. Толық шешім: { $command }

## Exports

tests = { $count } тест
tests-written = { $count } тест мына қалтаға жазылды: { $folder }
package-written = Пакет жазылды: { $folder } және { $archive }
package-name = ескертпе: Kattis қалта атауында тек a-z және 0-9 таңбаларына рұқсат етеді; тексерер алдында атауын өзгертіңіз

## Other people's tests

import-no-time-limit = ескертпе: { $problem } ішінде уақыт шектеуі көрсетілмеген; --time-limit берілмесе, ол { $seconds } с болады
note-rounding = Сандар жақын, бірақ мәтін ретінде салыстырылады. Есеп қателікке жол берсе, оны көрсетіңіз, мысалы --tolerance 1e-6.

## Grading a class

grade-written = Оқушылар саны: { $pupils }. Ескерілмеген файлдар: { $skipped }. Нәтижелер: { $page }
heading-standings = Нәтижелер
heading-common-mistakes = Ең жиі кездесетін қателер
heading-unmarked = Бағаланбаған бағдарламалар
heading-skipped = Ескерілмеген файлдар
heading-code = Бағдарлама мәтіні
column-pupil = Оқушы
column-pupils = Оқушылар
column-problem = Есеп
column-mistake = Қате
column-total = Барлығы
not-judged = тексерілмеді
check-sound = Чекер мен ұпай санау барлық тесте сыналды.
check-solution = шешім
check-result = нәтиже
check-seconds = секунд
check-expected = күтілгені
check-differs = СӘЙКЕС ЕМЕС
check-any-failure = кез келген қате
check-some-points = ұпайдың бір бөлігі
check-no-solutions = Ескерту: есепке шешімдер қосылмаған. Қалтада оларды problem.toml ішінде [expect] астына тізіңіз.
check-same-answers = Ескерту: { $group } тобындағы барлық тестің жауабы бірдей, сондықтан соны ғана басатын бағдарлама олардан өтеді.
check-tight-limit = Ескерту: { $file } дұрыс шешімі { $seconds } с жұмыс істейді, бұл { $limit } с шектеуінің жартысынан көп.
check-kattis-limit = Пакетте уақыт шектеуі жоқ. Осы машинада Kattis { $seconds } с таңдар еді, мұнда сол алынды. Басқа пәрмендер --time-limit берілмесе, { $usual } с алады.
unclear = файлдың қай есепке немесе кімге тиесілі екені атауынан да, мысалдардан да анықталмады; атауын өзгертіңіз
missing-tool = { $tool } орнатылмаған. Debian және Ubuntu жүйелерінде: sudo apt install { $package }
attempt-counts = Ұпай: { $points }. Осы талпыныс есепке алынады.
attempt-does-not-count = Ұпай: { $points }. Есепке басқа талпыныс алынады.
judged-with-files = Бағдарлама өзі қолданатын файлдармен тексерілді: { $files }.
skipped-litter = жасырын не жүйелік файл немесе редактор не басқа құрал жасаған файл
skipped-not-a-program = қолдау көрсетілетін тілдегі бағдарлама емес
skipped-too-large = 1 МБ-тан үлкен
skipped-unreadable = бүлінген немесе құпиясөзбен қорғалған
skipped-unsafe = сілтеме, арнайы файл немесе архивтен тыс шығатын жол

## The heading of a statement in a Polygon package

statement-standard-input = стандартты енгізу
statement-standard-output = стандартты шығару
statement-seconds = { $seconds } секунд
statement-megabytes = { $megabytes } МБ

## Points, checkers and small changes

group-kind-tests = тесттер
group-name-pretests = алдын ала тесттер
group-points = { $points } / { $most }
group-needs = { $group } тобы керек
score-is-no-sum = Ұпай есептің өз ережесі бойынша саналды, сондықтан ол топтардың қосындысына тең емес.
heading-difference = Алғашқы айырмашылық
difference = жауаптың { $line }-жолы
    күтілгені: { $expected }
    шыққаны:   { $found }
end-of-output = (жауаптың соңы)
heading-checker = Чекердің хабары
heading-fix = Бір шағын түзету
fix-found = { $line }-жолдағы бір шағын түзетуден кейін бағдарлама барлық { $count } тесттен өтеді.
fix-revealed = { $from } орнына { $to } жазыңыз:
    { $code }
fix-remove = { $from } бөлігін өшіріңіз:
    { $code }
fix-rewrite = Оның орнына былай жазыңыз:
    { $code }
fix-indent-more = Осы жол алдыңғы блокқа кіруі үшін оның шегінісін үлкейтіңіз.
fix-indent-less = Осы жол алдыңғы блоктан кейін тұруы үшін оның шегінісін азайтыңыз.
fault-TimeRanOut = Уақыт біткенде бағдарлама осы жолды орындап тұрған. Оны қамтитын цикл аяқтала ма және жеткілікті жылдам ба, соны тексеріңіз.
note-letter-case = Шығарылған мәтін жауаптан тек әріп регистрімен ерекшеленеді. Есеп бұған жол берсе, --ignore-case көрсетіңіз.
note-answer-encoding = Жауап файлы UTF-8 кодтауында емес, себебі сол болуы мүмкін. Жауаптар бірдей көрінсе, сол файлды UTF-8 түрінде сақтаңыз.
note-partly-right = Жауап ішінара дұрыс. Бұл тест үшін ұпай: { $points }.
note-confined = Бағдарламаға бір нәрсеге, мысалы өз қалтасынан тыс файлға не желіге, рұқсат берілмеді. Сыныпты тексергенде бағдарламалар оқшауланады, сондықтан ол judge командасында жұмыс істеуі мүмкін.
saved-input-as = { $input } файлына сақталды

## Habits from other compilers

advice-pch = pch.h және stdafx.h файлдары тек Visual Studio жобасында болады. Сол #include жолын өшіріңіз.
advice-scanf-s = scanf_s сияқты функциялар тек Visual Studio ішінде бар. _s жұрнағынсыз және буфер өлшемдерінсіз scanf деп жазыңыз.
advice-conio = conio.h және windows.h файлдары тек Windows жүйесінде бар. Сол #include жолын және getch, clrscr сияқты шақыруларды өшіріңіз: тексеру кезінде кідіріс керек емес.
advice-void-main = void main болса, аяқталу коды кездейсоқ шығады, ал 0-ден басқа кез келген код қате болып саналады. int main деп жазып, оны return 0 командасымен аяқтаңыз.
advice-int64 = __int64 типі тек Visual Studio ішінде бар. long long деп жазыңыз.
advice-wincrt = WinCrt модулі тек Windows жүйесінде бар. Оны uses тізімінен readkey, clrscr сияқты шақырулармен бірге алып тастаңыз.

## Stress tests

verdict-on-random-test = { $verdict } (кездейсоқ тест { $test })
stress-alone = Кездейсоқ тесттер саны: { $runs }. --against болмаса, жауаптар тексерілмейді: тек істен шығулар мен шектеуден асулар ізделеді.
stress-compared-all = Кездейсоқ тесттер саны: { $runs }. Жауаптар барлығында салыстырылды. Ең үлкен тесттегі мәндер саны: { $words }.
stress-compared-some = Кездейсоқ тесттер саны: { $runs }. Жауаптар оның ішінде { $compared } тестте салыстырылды, бір тесттегі мәндер саны ең көбі { $words }. Қалғандарында баяу шешім үлгермеді, сондықтан онда тек істен шығулар мен шектеуден асулар ізделді.

## More on a class and on packages

column-group = Топ
column-passed = Өткен тесттер
column-points = Ұпай
heading-copies = Әртүрлі оқушылардағы бірдей бағдарламалар
copies-explained = Әр жолдағы файлдар тек түсініктемелерімен және бос орындарымен ерекшеленеді. Қысқа шешімдер кездейсоқ бірдей болуы мүмкін. Бұл ұпайға әсер еткен жоқ.
same-program = Тек түсініктемелерімен және бос орындарымен ерекшеленеді: { $files }
list-legend = Есептің орнындағы ? белгісі: ол мысалдар бойынша анықталады. Оқушының орнындағы ? белгісі: файл ешкімге есептелмейді.
edited-file-kept = { $file } файлы өзгертілген екен, сондықтан сіздің нұсқаңыз { $copy } атауымен сақталды
package-lacks-statement = ескертпе: пакетте есептің шарты жоқ. Есепті бермес бұрын оны қосыңыз; Kattis үшін — problem_statement қалтасына
package-lacks-validator = ескертпе: пакетте тест валидаторы жоқ. DOMjudge үшін ол керек емес, ал Kattis оны input_validators қалтасынан іздейді
package-lacks-solution = ескертпе: пакетте дұрыс шешім жоқ, ал Kattis пен Polygon оны талап етеді. Оны problem.toml файлындағы solution кілтінде көрсетіңіз
package-cms-lacks-needs = ескертпе: CMS жүйесінде топтар арасында тәуелділік жоқ, сондықтан онда әр топ тек өз тесттері бойынша бағаланады
figures-no-memory = Жадты өлшеу мүмкін болмады.

## Files, folders and zips

temporary-folder-full = уақытша қалтаға жазу мүмкін болмады. Орын босатыңыз немесе TMPDIR арқылы басқа қалтаны көрсетіңіз
file-changed = { $file } файлы оқылып жатқанда өзгерді
file-name-has-folder = { $name }: қалтасыз файл атауы керек
file-names-equal = кіріс және шығыс файлдарының атаулары әртүрлі болуы керек
no-folder-or-zip = бұл қалта да, оқылатын zip-архив те емес
zip-name-twice = архивте { $name } атты екі файл бар, қайсысын ескеру керегі белгісіз
no-such-file = { $file } файлы табылмады
file-locked = { $file } файлы құпиясөзбен қорғалған. Архивті өзіңіз ашып, қалтаны көрсетіңіз
file-unsafe = { $file } — арнайы файл немесе ешқайда апармайтын не қалтадан тыс шығатын сілтеме
cannot-read = { $file } оқылмады
file-too-large = { $file }: көлемі рұқсат етілген { $megabytes } МБ-тан асады
too-many-files = файл саны { $count } шегінен асады
zip-too-large = көлемі рұқсат етілген { $gigabytes } ГБ-тан асады

## Shapes, and inputs that break the rules

shape-mistake = кіріс сипаттамасы, { $line }-жол, { $column }-баған: мынау күтілді: { $expected }
shape-expected-item = мәндері бар атау, мысалы n=1..100, немесе «times:» сөзі бар қайталау саны
shape-expected-block = қайталанатын бөлік: осы жолда немесе төменде шегініспен
shape-expected-times = қайталау санынан кейін «times:»
shape-expected-square-bracket = жабатын тік жақша
shape-expected-round-bracket = жабатын жай жақша
shape-expected-equals = теңдік белгісі
shape-expected-dots = шекаралар арасында екі нүкте, мысалы 1..100
shape-expected-letters = бос орынсыз таңбалар және жабатын тырнақша, мысалы "a-z"
shape-expected-operand = бүтін сан, мысалы 10^9, немесе бұрын берілген санның атауы. Қайталанатын блоктағы атау тек сол блоктың ішінде белгілі
shape-too-long = кіріс сипаттамасы { $count } таңба шегінен асады
shape-has-no-name = кіріс сипаттамасында { $name } атты сан жоқ
shape-cannot-be-met = кіріс сипаттамасы орындалмайды: { $name } үшін лайықты мән жоқ. Шекараларды тексеріңіз: олар 10^37 санынан аспауы керек
shape-too-large = мұндай кіріс { $megabytes } МБ шегінен асып кетеді. Шартта t жиын бойынша n қосындысы шектелсе, шекараны n=1..200000/t түрінде жазыңыз
input-too-few-values = кіріс деректер { $name } мәніне жетпей бітті
input-too-many-values = { $line }-жол: соңғы мәннен кейін артық дерек бар
input-values-on-line = { $line }-жол: мұнда { $count } мән болуы керек
input-wrong-number = { $line }-жол: { $name } үшін { $low } мен { $high } аралығындағы бүтін сан керек, ал жазылғаны: { $found }
input-wrong-word = { $line }-жол: { $name } үшін кіріс сипаттамасындағы таңбалардан тұратын, ұзындығы { $count } сөз керек
input-not-distinct = { $line }-жол: { $name } мәндері әртүрлі болуы керек
input-not-sorted = { $line }-жол: { $name } мәндері кемімейтін ретпен тұруы керек

## Running programs

interrupted = жұмыс үзілді
limit-Time = { verdict-TLE }
limit-Memory = { verdict-MLE }
limit-Output = { verdict-OLE }
cannot-run = { $program } іске қосылмады
machine-too-busy = компьютер тым бос емес, { $program } орындалмады
shell-limit = осы қабықшада "ulimit { $flag }" есептегіден аз рұқсат береді, бағдарлама содан құлауы мүмкін. Пәрменді бұл шектеуі жоқ қабықшада іске қосыңыз
needs-landlock = Landlock қосылған Linux 5.13 не одан жаңа нұсқасы керек
in-system-folder = { $path } кез келген бағдарлама оқи алатын жүйелік қалтада тұр

## Other people's problems

wrong-setting = { $setting } параметрінің мәні қате
refused-setting = есепте { $setting } берілген: бұл ұпайға әсер етуі мүмкін және оған қолдау көрсетілмейді
refused-interaction = бұл интерактивті есеп, ондай есептерді мұнда тексеру мүмкін емес
cannot-judge-by = { $path } есебі жүктелмеді
two-formats = қалтада { $one } да, { $other } да бар: қайсысын ескеру керегі белгісіз
no-tests = тест табылмады. Оларды 01.in және 01.ans деп, әрі қарай солай атаңыз
no-problems = contest.xml де, әр есепке арналған қалта да жоқ
wrong-time-limit = уақыт шектеуі 0,001 мен 3600 секунд аралығында болуы керек
wrong-memory-limit = жад шектеуі 1 МБ пен 1 ТБ аралығында болуы керек
toml-error = problem.toml, { $line }-жол: { $reason }
toml-syntax = бұл жазба TOML ережесіне сай емес. Мәтін тырнақшаға алынады, ал кілт бір рет қана жазылады
toml-group = әр топ [[group]] деп басталады және онда name кілті болуы керек
toml-wrong-kind = { $key } кілтінің мәні басқа түрде болуы керек. Сан тырнақшасыз, мәтін тырнақшамен, тізім тік жақшамен жазылады
toml-key-in-group = { $key } кілті бүкіл есепке қатысты, сондықтан бірінші [[group]] жолынан жоғары тұруы керек
toml-unknown-key = мұнда { $key } деген кілт болмайды
toml-keys = Кілттер: { $keys }. [[group]] ішінде: { $group }. [expect] астында шешімдер тізіледі.
toml-out-of-bounds = мән { $low } мен { $high } аралығында болуы керек
toml-checker-style = checker_style мәні "testlib", "cms" немесе "kattis" болуы керек
toml-expect = [expect] астында "{ $file }" үшін 0 мен { $most } арасындағы ұпай не "WA" сияқты үкім керек. Файл аты тырнақшаға алынады
toml-tests = tests = "{ $text }" ішінде нөмірлер мен аралықтар болуы керек, мысалы "2-11, 15"
no-test-of-number = топта { $number }-тест көрсетілген, бірақ ондай нөмірлі тест жоқ
tests-share-a-number = { $one } және { $other } нөмірлері бірдей, сондықтан топ оларды нөмірмен көрсете алмайды. Әр топтың тестерін өз атымен аталған қалтаға салыңыз
settings-unread = ескерту: { $file } басқа жүйенің баптауларына ұқсайды, ол оқылмайды. Ондағы шектеулер мен ұпайлар problem.toml ішінде қайталанбайынша күшіне енбейді
settings-unread-stop = { $file } басқа жүйенің баптауларына ұқсайды, оларсыз бағалар қате болуы мүмкін. Тестердің қасына төмендегі үлгімен сол мәліметтер жазылған problem.toml қойыңыз. Бос файл бұл баптаулар маңызды емес дегенді білдіреді.
settings-too-deep = ондағы мәндер тым терең салынған немесе сілтемелері тым үлкен мәтінге айналады
file-of-other-version = { $file } пішімнің { $version } нұсқасына жатпайды, сондықтан өз жүйесі оны оқымайды. problem_format_version мәнін тексеріңіз
validator-is-unused = пакетте тексеруші бағдарлама бар, бірақ "validation: default" деп жазылған. Kattis оны қолданбайды, ал DOMjudge қолданады, сондықтан екеуінің бірін алып тастаңыз
test-twice = { $one } мен { $other } бір тест сияқты
test-has-no-answer = { $file } тестінің жауабы жоқ
test-has-no-input = { $file } жауабының кіріс файлы жоқ
test-does-not-fit = { $file } тесті кіріс сипаттамасына сай емес
group-needs-unknown = { $group } тобы { $need } тобына тәуелді, бірақ жоғарыда ондай топ жоқ
group-has-no-tests = { $group } тобында тест жоқ. Оларды осы аттас қалтаға салыңыз немесе shape пен solution беріңіз
most-needs-shape = топтағы most кілті үшін shape кілті керек
checker-and-tolerance = жауаптың дұрыстығын { $file } чекері анықтайды, сондықтан оған қоса дәлдікті не регистрді беруге болмайды
helper-has-no-source = { $file } үшін құрастыратын бастапқы код жоқ
note-not-tests = ескертпе: { $file } және сол сияқты файлдар шешімдер не шарттар арасында тұр, сондықтан тест болып саналмайды
note-in-no-group = ескертпе: { $file } тесті ешбір топтың қалтасында емес, сондықтан оған ұпай берілмейді
note-first-program = ескертпе: { $folder } ішінде бірнеше бағдарлама бар. Kattis құралдарындағыдай, біріншісі қолданылады: { $file }

## A problem's own programs

helper-does-not-build = { $file } құрастырылмады
needs-testlib = testlib.h керек. Оны { $file } жанына қойыңыз: көшірмесі кез келген Polygon пакетінің files қалтасында бар
checker-is-broken = есептің чекері жұмыс істемейді
checker-failed = есептің чекері { $test } тестінде істен шықты
checker-rejects-answer = есептің чекері қазылардың { $test } тестіне берген өз жауабын қабылдамайды
checker-accepts-rubbish = есептің чекері { $test } тестінде "rubbish" сөзі сияқты көпе-көрнеу қате шығысты қабылдайды
checker-style-fits = Басқаша шақырса, ол дұрыс жұмыс істейді. Тестер қалтасы үшін оның problem.toml файлына былай жазыңыз: checker_style = "{ $style }"
checker-is-untried = ескерту: чекер жауап файлдарын шығыс ретінде қабылдамайды. Оларда тек чекерге арналған нұсқаулар болуы мүмкін, ал сынап көретін дұрыс шешім жоқ
checker-accepts-nothing = чекер әзірге ештеңені, тіпті қазылар жауабын да қабылдаған жоқ, сондықтан оның бас тартуына сенуге болмайды. Есепке дұрыс шешім қосыңыз
most-is-unknown = ұпайды чекер қояды, бірақ ең көбі қанша болатынын пакет те, дұрыс шешім де көрсетпейді
all-earns-otherwise = барлық тестен өткенде { $points } ұпай шығады, ал ең көбі { $most } деп көрсетілген
score-over-the-most = чекер ұпайларының қосындысы { $points }, ал ең көбі { $most }
answers-earn-less = ескерту: қазылардың өз жауаптары { $most } ұпайдың { $points } ұпайын алады
grading-is-running = осы пәрменнің басқа іске қосылуы { $folder } қалтасына жазып жатыр. Аяқталғанша күтіңіз
check-not-all-judged = барлық шешімді тексеру мүмкін болмады, қалғаны: { $count }
scorer-failed = есептің ұпай санайтын бағдарламасы істен шықты
checker-gave-no-number = ұпайдың орнына «{ $text }» алынды
checker-gave-too-much = { $points } ұпай қойылды, ал ең көбі — { $most }
solution-failed = авторлық шешім мына тестте істен шықты: { $test }
generator-failed = генератор мына аргументтермен іске қосылғанда істен шықты: { $command }
slow-solution-crashed = баяу шешім қатемен тоқтады, сондықтан екінші шешім туралы ештеңе айтуға болмайды
ended-by-signal = бағдарлама { $signal } сигналымен тоқтатылды
ended-with-code = бағдарлама { $code } кодымен аяқталды

## Compilers

unknown-language = { $file } файлының тілі анықталмады
missing-tool-windows = { $tool } іске қосылмады: ол орнатылмаған немесе оның қалтасы PATH ішінде жоқ. Орнату керек: { $package }
toolchain-broken = { $language } бұл компьютерде тіпті бір жолдық бағдарлама үшін де жұмыс істемейді
compiler-stopped = Компилятор тоқтатылды: { $reason }.
compiler-crashed = { $tool } компиляторы істен шықты
program-too-large = Құрастырылған бағдарлама { $megabytes } МБ-тан асып кетер еді. Бастапқы мәндері берілген өте үлкен массив түгел сақталады: сол мәндерді алып тастаңыз немесе массивті кішірейтіңіз.
needs-pascal-abc = бағдарлама PascalABC.NET үшін жазылған, ал мұнда тек Free Pascal бар. Оны қолмен тексеріңіз немесе Free Pascal үшін қайта жазыңыз
needs-java-25 = main класстан тыс жазылған, ол үшін Java 25 керек. Бұл компьютердегі нұсқа одан ескі

## Writing packages

cannot-package = { $problem } — басқа пішімдерде болмауы мүмкін ережелері бар дайын пакет. Тек кірістірілген есепті немесе қарапайым қалтаны пакетке жинауға болады
format-lacks = { $format } пакетінде { $setting } беру мүмкін емес. --format polygon қолданыңыз
kattis-needs-validator = Kattis чекерді өзінше шақырады, сондықтан бұл чекер онда жұмыс істемейді. --format polygon немесе --format dmoj қолданыңыз

## Grading a class

no-programs = { $path } ішінде бағдарлама жоқ
archive-not-opened = тек zip-архивтер ашылады, ең көбі үш деңгейге дейін. Бұл архивті ашып, қайта тексеріңіз
wrong-layout = атау үлгісінде {"{pupil}"} дәл бір рет болуы керек. {"{class}"}, {"{problem}"}, {"{id}"}, {"{number}"} және * қолдануға да болады
layout-fits-nothing = атау үлгісі бірде-бір бағдарламаға сәйкес келмейді. Біріншісінің жолы: { $path }
layout-chosen = Атаулар мына үлгі бойынша оқылды: { $pattern }
layout-doubt = Оларды басқаша да оқуға болады, онда ұпайлар өзгеруі мүмкін. --list арқылы тексеріңіз, қате болса, --layout '{ $pattern }' көрсетіңіз
may-be-two-pupils = { $first } және { $second } файлдары бір оқушыға есептелді. Оларды екі адам жазған болса, --layout '{ $pattern }' көрсетіңіз
pupil-twice = сынып тізімінде { $name } есімі екі оқушыға берілген
no-pupils = сынып тізімі бос
not-on-the-list = Бұл есімдер сынып тізімінде жоқ, сондықтан әрқайсысына бөлек жол берілді: { $names }
seems-misnamed = { $file } файлы { $named } есебінің шешімі ретінде тексерілді, бірақ ол { $other } есебінің мысалдарынан өтеді. Атауы қате болса, оны өзгертіп, қайта тексеріңіз.

## The command

error = қате: { $message }
cannot-print = мәтінді шығару мүмкін болмады
cannot-write = { $path } жазылмады
path-through-nothing = жол жоқ қалта арқылы өтеді
file-in-the-way = { $path } бұрыннан бар және оны бұл команда жасамаған, сондықтан ештеңе жазылмады. Оны жылжытыңыз немесе басқа орын таңдаңыз
earlier-run-differs = { $path } алдыңғы іске қосудан қалған және өзгеше, сондықтан ештеңе жазылмады. --force осы команда жазғанды ауыстырады
no-such-problem = «{ $name }» деген есеп, қалта немесе архив жоқ
problems-are = бар есептер: { $names }
could-be-any-of = бірнеше есеп сәйкес келеді: { $names }
known-languages = Мына кеңейтімдердің бірін қолданыңыз: { $extensions }. judge командасында файлдың орнына «--» белгісінен кейін кез келген команданы жазуға болады.
flag-needs-source = { $flag } үшін жаңа тестке жауап бере алатын есеп керек: кірістірілген есеп немесе problem.toml ішінде shape пен solution берілген қалта
flag-needs-against = --against болмаса, жауаптар салыстырылмайды, сондықтан --tolerance, --ignore-case, --checker және --reveal қолданылмайды
no-samples = «{ $problem }» есебінде мысалдар жоқ. --samples параметрін алып тастаңыз немесе тесттердің бір бөлігін samples қалтасына салыңыз
no-hints = { $problem } есебінде кеңес жоқ
no-such-hint = { $problem } есебіндегі кеңестердің нөмірлері: 1–{ $count }
no-such-solution = { $problem } есебінің { $language } тіліндегі шешімі жоқ; бары: { $others }
no-points = { $problem } есебінде ұпай жоқ, сондықтан --scored қолданылмайды
out-needs-name = --out жолы пакеттің атауымен аяқталуы керек
tests-share-a-name = бір топтағы екі тесттің атауы бірдей, сондықтан оларды бір қалтаға салуға болмайды
statement-is-html = шарт HTML беті түрінде жазылады. Атауын .html деп аяқтап, бетті браузерде ашыңыз да, басып шығару не PDF етіп сақтау үшін Ctrl+P басыңыз
cannot-bundle = { $file } бір файлға жиналмады
bundle-too-large = нәтиже { $size } байт болды, ал тексеру жүйелері { $most } байттан аз файлды қабылдайды
label-twice = { $label } белгісі екі рет берілген
cannot-confine = оқушылардың бағдарламаларын оқшаулау мүмкін болмады: { $reason }. --no-sandbox оларды сіздің барлық құқығыңызбен іске қосады
not-all-judged = нәтижелер жазылды, бірақ барлық файл тексерілмеді. Қалғаны: { $count }
system-NotFound = мұндай файл не қалта жоқ
system-PermissionDenied = қол жеткізу құқығы жоқ
system-IsADirectory = бұл қалта
system-NotADirectory = жолдың бір бөлігі қалта емес
system-StorageFull = дискіде орын жоқ
system-ReadOnlyFilesystem = дискіні тек оқуға болады
system-InvalidFilename = атауы тым ұзын

## An input of the user's own. In English the reader's own words are shown instead.

input-breaks-rules = тест есеп шартына сай емес
reader-TooFewValues = мәндер жетіспейді: кіріс деректер тым ерте бітті
reader-TooManyValues = соңғы мәннен кейін артық дерек бар
reader-Malformed = бұл мән шартта талап етілгендей жазылмаған
reader-OutOfRange = бұл мән немесе оның ұзындығы шарттағы шектеулерден шығып кетеді
reader-Layout = бұл жолдағы мәндер шартта талап етілгеннен көп немесе аз
reader-Rule = мұнда шарттың бір талабы бұзылған. Толығырақ --lang en арқылы көруге болады

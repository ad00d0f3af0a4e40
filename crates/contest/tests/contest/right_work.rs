//! Right programs that must not lose their marks. The task is to print the input.

use crate::harness::*;

const JAVA_NEXT: &str = "System.out.println(new java.util.Scanner(System.in).next());";

#[test]
#[ignore = "needs their compilers and Landlock"]
fn a_program_in_several_files_is_one_attempt() {
    let cpp = "#include <iostream>\n#include \"same.h\"\nint main() { int n; std::cin >> n; std::cout << same(n); }";
    let c = "int same(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", same(n)); }";
    let java =
        |body: &str| format!("class Main {{ public static void main(String[] x) {{ {body} }} }}");
    let dir = TestDir::echoes(PLAIN, 1..=2, &[("q/1.in", "1"), ("q/1.ans", "7")]);
    for (file, source) in [
        ("Ana/main.cpp", cpp),
        ("Ana/same.h", "int same(int);"),
        ("Ana/same.cpp", "#include \"same.h\"\nint same(int n) { return n; }"),
        ("Bek/main.py", "from lib.same import same\nprint(same(input()))"),
        ("Bek/lib/same.py", "def same(n): return n"),
        ("Cho/main.pas", "uses One; var n: integer; begin read(n); write(n * unity) end."),
        ("Cho/One.pas", "unit One; interface const unity = 1; implementation end."),
        ("Dan/Main.java", &java("Echo.run();")),
        ("Dan/Echo.java", &format!("class Echo {{ static void run() {{ {JAVA_NEXT} }} }}")),
        ("Eva/main.cpp", &cpp.replace("same.h", "../Ana/same.cpp")),
        ("Fen/main.py", "import statistics\nprint(statistics.mode([input()]))"),
        ("Fen/statistics.py", "print(0)"),
        ("Gul/main.c", &format!("#include \"Two.h\"\n{c}")),
        ("Gul/two.h", "#include <stdio.h>"),
        ("Gul/same.c", "int same(int n) { return n; }"),
        ("Gus/src/main.c", &format!("#include \"../same.h\"\n{c}")),
        ("Gus/same.h", "#include <stdio.h>"),
        ("Gus/src/same.c", "int same(int n) { return n; }"),
        ("Gus/src/backup.c", "int same(int n) { return 0; }"),
        ("Han/math.pas", "uses math; var n: integer; begin read(n); write(max(n, 0)) end."),
        ("Ida/src/a/app/Main.java", &format!("package a.app; {}", java("a.util.In.run();"))),
        (
            "Ida/src/a/util/In.java",
            &format!(
                "package a.util; public class In {{ public static void run() {{ {JAVA_NEXT} }} }}"
            ),
        ),
    ] {
        dir.put(&format!("work/{file}"), source);
    }
    // With a second problem, a part that names neither must raise no question.
    let marks =
        "Ana 100, Bek 100, Cho 100, Dan 100, Eva -, Fen 100, Gul 100, Gus 100, Han 100, Ida 100";
    dir.gives("--time-limit 30 --problem B=./q", marks, &[]);
    assert_eq!(each(&dir.results()["questions"], "file"), ["Eva/main.cpp", "Gus/src/backup.c"]);
    dir.says("judge ./p work/Fen/main.py", 0, &["statistics.py"]);
    for source in ["Gul/main.c", "Han/math.pas", "Ida/src/a/app/Main.java"] {
        dir.judge(&format!("./p work/{source}"), "AC");
    }
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_log_a_refusal_or_a_language_costs_no_points() {
    let toml = "[[group]]\nname = 'a'\npoints = 40\ntests = '1'\n[[group]]\nname = 'b'\npoints = 60\ntests = '2'";
    let dir = TestDir::echoes(PLAIN, 1..=2, &[("p/problem.toml", toml)]);
    dir.put(
        "work/Ana/A.py",
        "n = input()\nprint(0, file=open('debug.txt', 'w'))\nif n == '2': print(n)",
    );
    dir.put("work/Bek/A.c", "#include <stdio.h>\nint main() { FILE *f = tmpfile(); fputc(getchar(), f); rewind(f); putchar(fgetc(f)); }");
    dir.put(
        "work/Cho/A.py",
        "import socket\nsocket.socketpair()\nopen('/var/tmp/scratch', 'w')\nprint(input())",
    );
    dir.put("work/Dan/A.kt", "fun main() = println(readln())");
    dir.put("work/Eva/A.py", format!("print(open({:?}).read())", dir.path("p/1.ans")));
    dir.gives("", "Ana 60, Bek 100, Cho -, Dan -, Eva 0", &["Kotlin", "--no-sandbox"]);
}

#[test]
#[ignore = "needs C++ and Java"]
fn a_second_main_a_new_library_or_an_old_encoding_is_no_failure() {
    let main = "{ public static void main(String[] a) {";
    let dir = TestDir::echoes(PLAIN, 1..=2, &[("q/1.in", ""), ("q/1.ans", "решения нет")]);
    dir.put("a.java", format!("class Scratch {main} }} }}\nclass Main {main} {JAVA_NEXT} }} }}"));
    dir.put("a.cpp", "#include <iostream>\nint main() { std::string s; std::cin >> s; std::cout << 2 - s.contains('1'); }");
    let words = b"(\"\xf0\xe5\xf8\xe5\xed\xe8\xff \xed\xe5\xf2\"); }";
    dir.put("b.java", [b"class A ", main.as_bytes(), b"System.out.println", words, b"}"].concat());
    dir.put("b.c", [b"#include <stdio.h>\nint main() { puts", &words[..]].concat());
    for line in ["./p a.java", "./p a.cpp", "./q b.java", "./q b.c"] {
        dir.judge(&format!("{line} --time-limit 30"), "AC");
    }
}

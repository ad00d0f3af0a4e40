//! Shortens the start of Java, which is most of what a run on a small test costs.
//!
//! Java can map its own classes from an archive, and need not read and parse each one. The archive
//! that it comes with lacks `Scanner` and the compiler, so we make one that has them. Java uses
//! only an archive that it made itself, and starts without one otherwise.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::cache::Kept;

/// Each copy takes about 25 MB.
const ARCHIVE: Kept = Kept { kind: "java", file: "classes.jsa", most_copies: 2 };
/// Java would print its warnings about an archive among the program's output. It also moves an
/// archive to a random address, which means rewriting all of it.
const OPTIONS: &str = "-XX:+IgnoreUnrecognizedVMOptions -Xlog:disable \
    -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0";
/// It loads the classes that most contest programs need.
const TYPICAL: &str = r#"import java.io.*; import java.util.*;
class Typical { public static void main(String[] words) throws IOException {
    Scanner in = new Scanner("1 2 a\n");
    List<Long> all = new ArrayList<>(Arrays.asList(in.nextLong(), (long) in.nextInt()));
    all.sort((a, b) -> Long.compare(b, a));
    new StringTokenizer(in.next() + new BufferedReader(new InputStreamReader(System.in)).readLine());
    PrintWriter out = new PrintWriter(System.out);
    out.printf("%s %s %d%n", new TreeSet<>(all), new HashSet<>(all), Collections.max(all));
    out.println(new java.math.BigInteger("7").pow(all.stream().mapToInt(Long::intValue).sum()));
    out.close();
} }"#;

/// The archive's folder, and the options that make Java use it.
pub fn find(java: &Path, javac: &Path) -> Option<(PathBuf, Vec<OsString>)> {
    let folder = ARCHIVE.folder(java, OPTIONS, |shop| {
        let run = |tool, flags: &str| shop.run(tool, flags, &[])?.map_err(anyhow::Error::msg);
        shop.write("Typical.java", TYPICAL)?;
        run(javac, "-J-Xshare:off -J-XX:DumpLoadedClassList=javac.list -d own Typical.java")?;
        run(java, "-Xshare:off -XX:DumpLoadedClassList=java.list -cp own Typical")?;
        let lists =
            ["java.list", "javac.list"].map(|name| fs::read_to_string(shop.folder.join(name)));
        let lists = lists.into_iter().collect::<Result<String, _>>()?;
        // Each list numbers its classes from 0, and the numbers are optional.
        let names =
            lists.lines().flat_map(|line| [line.split(" id: ").next().unwrap_or(line), "\n"]);
        shop.write("all.list", names.collect::<String>())?;
        let archive = format!("-XX:SharedArchiveFile={}", ARCHIVE.file);
        run(
            java,
            &format!(
                "-Xshare:dump -XX:+UseG1GC -Xmx256m -XX:SharedClassListFile=all.list {archive}"
            ),
        )?;
        run(java, &format!("-Xshare:on {OPTIONS} {archive} -cp own Typical")).map(drop)
    })?;
    let mut archive = OsString::from("-XX:SharedArchiveFile=");
    archive.push(folder.join(ARCHIVE.file));
    Some((folder, OPTIONS.split(' ').map(Into::into).chain([archive]).collect()))
}

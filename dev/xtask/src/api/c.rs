//! The macros, types and functions of C headers.

use super::Lines;
use super::text::{braces, one_line, split_outside, without};
use anyhow::Result;
use xshell::Shell;

/// Macros whose values change between releases.
const VARYING: [&str; 2] = ["#define CODEKEM_VERSION", "#define CODEKEM_DEFAULT_SCHEME"];

/// Users never make one of these, so it may get more fields at its end.
const GROWING: &str = "codekem_scheme";

pub fn snapshot(sh: &Shell, directory: &str) -> Result<Lines> {
    let mut lines = Lines::new();
    for header in sh.read_dir(directory)? {
        let name = header.file_name().unwrap_or_default().display();
        lines.extend(parse(&sh.read_file(&header)?).iter().map(|line| format!("{name}: {line}")));
    }
    Ok(lines)
}

fn parse(header: &str) -> Lines {
    let text = without(&without(header, "/*", "*/"), "#ifdef __cplusplus", "#endif");
    let (mut lines, mut code) = (Lines::new(), String::new());
    for line in text.replace("\\\n", "").lines() {
        let line = line.split("//").next().unwrap_or(line).trim();
        if let Some(name) = VARYING.into_iter().find(|name| line.starts_with(&format!("{name} "))) {
            lines.insert(name.into());
        } else if line.starts_with("#define ") || line.starts_with("CODEKEM_DEFINE_NIST(") {
            lines.insert(one_line(line));
        } else if !line.starts_with('#') {
            code += &format!("{line} ");
        }
    }
    for declaration in split_outside(&code, ';').map(one_line) {
        match braces(&declaration) {
            Some([head, body, name]) if head.starts_with("typedef enum") => {
                lines.extend(split_outside(body, ',').map(|it| format!("enum {name}: {it}")));
            }
            Some([_, body, name @ GROWING]) => {
                let fields = (0..).zip(split_outside(body, ';'));
                lines.extend(fields.map(|(i, it)| format!("struct {name}: {i:2} {it}")));
            }
            _ => _ = lines.insert(declaration),
        }
    }
    lines
}

#[test]
fn additions_and_breaks_are_told_apart() {
    use super::Change;
    let header = "#define CODEKEM_VERSION \"1\"\n#define LEN 32\n/* A comment. */
        typedef enum { OK = 0, BAD = 1 } status;
        typedef struct { int a; int b; } codekem_scheme;
        typedef struct { void *context; } source;
        status seal(size_t in_len, size_t out_len);";
    for (from, to, expected) in [
        ("\"1\"", "\"2\"", Change::None),
        ("/* A comment. */", "// Another; longer.", Change::None),
        ("in_len, ", "in_len,\n    ", Change::None),
        ("BAD = 1", "BAD = 1, WORSE = 2", Change::Addition),
        ("int b;", "int b; int c;", Change::Addition),
        ("status seal", "void wipe(void); status seal", Change::Addition),
        ("LEN 32", "LEN 64", Change::Break),
        ("BAD = 1", "BAD = 2", Change::Break),
        ("int a;", "int a; int c;", Change::Break),
        ("*context;", "*context; int more;", Change::Break),
        ("size_t in_len", "int in_len", Change::Break),
        ("in_len, size_t out_len", "out_len, size_t in_len", Change::Break),
    ] {
        assert_eq!(super::change_by(parse, header, from, to), expected, "{to}");
    }
}

//! The manual's table of schemes, which the library's table gives.

use crate::{encrypt, pair};
use codekem::{Identity, Scheme};
use codekem_files::{Format, recipient_line};

const PAGE: &str = "../../docs/reference/schemes.md";
const MARKS: [&str; 2] = ["<!-- schemes -->\n", "<!-- /schemes -->"];

const HEAD: &str = "\
| Scheme | Revision | Trust | Category | Public key | Secret key | Ciphertext | Recipient line | Added to a file |
|---|---|---|--:|--:|--:|--:|--:|--:|
";

fn row(scheme: Scheme) -> String {
    let recipient = Identity::from_seed(scheme, &[1; 32]).expand().recipient().clone();
    let line_len = recipient_line(&recipient).len();
    let (mut recipients, _) = pair(crate::identity(2));
    let without = encrypt(&recipients, b"", Format::Binary).len();
    recipients.push(recipient);
    let added = encrypt(&recipients, b"", Format::Binary).len() - without;
    format!(
        "| `{scheme}` | {} | {} | {} | {} | {} | {} | {line_len} | {added} |\n",
        scheme.revision(),
        scheme.trust(),
        scheme.category(),
        scheme.public_key_len(),
        scheme.secret_key_len(),
        scheme.ciphertext_len(),
    )
}

#[test]
fn the_table_of_schemes_is_current() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let [open, close] = MARKS;
    let (before, after) = (page.split_once(open).unwrap().0, page.split_once(close).unwrap().1);
    let rows = String::from_iter(Scheme::all().map(row));
    let current = format!("{before}{open}\n{HEAD}{rows}\n{close}{after}");
    if std::env::var_os("WRITE_TABLE").is_some() {
        return std::fs::write(PAGE, current).unwrap();
    }
    assert!(page == current, "{PAGE} is stale: run WRITE_TABLE=1 cargo test -p codekem-files");
}
